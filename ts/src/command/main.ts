#!/usr/bin/env node

import { Command, Help } from 'commander';
import { version } from '../generated/version.ts';
import { examples } from './arguments/options.ts';
import { refuseSecondValues } from './arguments/repeated-options.ts';
import { addCert } from './commands/cert.ts';
import { addInfo } from './commands/info.ts';
import { addInspect } from './commands/inspect.ts';
import { addKey } from './commands/key.ts';
import { addKeygen } from './commands/keygen.ts';
import { addSign } from './commands/sign.ts';
import { addTimestamp } from './commands/timestamp.ts';
import { addTlsConfig } from './commands/tls-config.ts';
import { addVerify } from './commands/verify.ts';
import { run } from './run.ts';
import { standardStream } from './terminal/print.ts';

/** In the order of the help. */
const SUBCOMMANDS = [
  addKeygen,
  addSign,
  addVerify,
  addTimestamp,
  addKey,
  addCert,
  addInspect,
  addTlsConfig,
  addInfo,
];

const CONVENTIONS = `
Any one input may be -, for standard input. --out - writes to standard output.
A key is never overwritten.

Exit status:
  0  done, or valid
  1  not valid
  2  not done, as for wrong usage or a file that cannot be read or written`;

const program = new Command('picnic-pq')
  .description(
    'Make Picnic post-quantum keys, sign and verify files, and run a certificate authority (CA).',
  )
  .version(version)
  // Otherwise -V would match anywhere, even in an option's value, and exit with 0 for valid.
  .enablePositionalOptions()
  // Usage errors are thrown and not printed, to be reported like every other failure.
  .exitOverride()
  .configureHelp({
    optionDescription: (option) =>
      new Help().optionDescription(option) + (option.mandatory ? ' (required)' : ''),
  })
  .configureOutput({
    writeOut: (text) => standardStream('stdout').write(text),
    writeErr: (text) => standardStream('stderr').write(text),
    outputError: () => {},
  })
  .addHelpText(
    'after',
    examples(
      'keygen --out alice',
      'sign report.pdf --key alice.key',
      'verify report.pdf --key alice.pub',
      'help sign',
    ),
  )
  .addHelpText('after', CONVENTIONS);

for (const add of SUBCOMMANDS) {
  add(program);
}
refuseSecondValues(program);

// The command is shipped as CommonJS, which has no top-level await.
void run(program, process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
