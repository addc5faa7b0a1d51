import { Command } from 'commander';
import { version } from '../generated/version.ts';
import { standardStream } from './io/streams.ts';
import { examples } from './options.ts';
import { refuseSecondValues } from './repeats.ts';

const CONVENTIONS = `
Any one input may be -, for standard input, and --out - is standard output.
Exit status: 0 done or valid; 1 not valid; 2 wrong usage, or a file that cannot
be read or written. A key is never overwritten.`;

export type AddSubcommand = (program: Command) => void;

export function createProgram(subcommands: readonly AddSubcommand[]): Command {
  const program = new Command('picnic-pq')
    .description('Picnic post-quantum keys, signed files and certificates.')
    .version(version)
    // Otherwise -V would match anywhere, even in an option's value, and exit with 0 for valid.
    .enablePositionalOptions()
    // Usage errors are thrown and not printed, to be reported like every other failure.
    .exitOverride()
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

  for (const add of subcommands) {
    add(program);
  }
  refuseSecondValues(program);
  return program;
}
