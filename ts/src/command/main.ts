#!/usr/bin/env node

import { Command, Help } from 'commander';
import { version } from '../generated/version.ts';
import { certCommand } from './commands/cert.ts';
import { infoCommand } from './commands/info.ts';
import { inspectCommand } from './commands/inspect.ts';
import { keyCommand } from './commands/key.ts';
import { keygenCommand } from './commands/keygen.ts';
import { signCommand } from './commands/sign.ts';
import { timestampCommand } from './commands/timestamp.ts';
import { tlsConfigCommand } from './commands/tls-config.ts';
import { verifyCommand } from './commands/verify.ts';
import { run } from './run.ts';
import { configure, type Subcommand } from './subcommand.ts';
import { standardStream } from './terminal/print.ts';

const PROGRAM: Subcommand = {
  name: 'picnic-pq',
  summary:
    'Make Picnic post-quantum keys, sign and verify files, and run a certificate authority (CA).',
  subcommands: [
    keygenCommand,
    signCommand,
    verifyCommand,
    timestampCommand,
    keyCommand,
    certCommand,
    inspectCommand,
    tlsConfigCommand,
    infoCommand,
  ],
  examples: [
    'keygen --out alice',
    'sign report.pdf --key alice.key',
    'verify report.pdf --key alice.pub',
    'help sign',
  ],
};

const CONVENTIONS = `
Any one input may be -, for standard input. --out - writes to standard output.
A key is never overwritten.

Exit status:
  0  done, or valid
  1  not valid
  2  not done, as for wrong usage or a file that cannot be read or written`;

const program = new Command(PROGRAM.name)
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
  });
configure(program, PROGRAM).addHelpText('after', CONVENTIONS);

// The command is shipped as CommonJS, which has no top-level await.
void run(program, process.argv.slice(2));
