/** Help and the version succeed only by themselves: a file named -h must never be "valid". */

import type { Command } from 'commander';

const HELP_FLAGS = ['-h', '--help'];
const VERSION_FLAGS = ['-V', '--version'];

/** The command that the arguments name, if all that they ask for is its help. */
export function helpTopicOf(program: Command, args: string[]): Command | undefined {
  let topic: Command | undefined = program;
  let asksForHelp = false;
  for (const argument of args) {
    const subcommands: readonly Command[] = topic?.commands ?? [];
    if (HELP_FLAGS.includes(argument) || (argument === 'help' && subcommands.length > 0)) {
      asksForHelp = true;
    } else {
      topic = subcommands.find((command) => command.name() === argument);
    }
  }
  return asksForHelp ? topic : undefined;
}

export function asksOnlyForVersion(args: string[]): boolean {
  return args.every((argument) => VERSION_FLAGS.includes(argument));
}
