/** How a subcommand is declared, and the checks of its arguments that all of them get. */

import type { Argument, Command, Option } from 'commander';
import type { Kind } from '../keys/index.ts';
import {
  refuseMissingValues,
  refuseSecondValue,
  refuseStrayValues,
} from './arguments/option-values.ts';
import { parseOutputName } from './arguments/parsers.ts';
import { expandPattern } from './arguments/wildcards.ts';
import { usage } from './failure.ts';
import { pipeAt } from './io/input.ts';

export interface Subcommand {
  readonly name: string;
  /** For its parent's help, and for its own if there is no description. */
  readonly summary: string;
  readonly description?: string;
  /** It names one input file, or several. */
  readonly argument?: Argument;
  readonly options?: Option[];
  /** What repeatable options take, where one of the argument's files could be meant for them. */
  readonly kindsTaken?: Record<string, Kind>;
  readonly subcommands?: Subcommand[];
  readonly examples: string[];
  /** It gets the argument if it has one, the flags, and the input files that the flags name. */
  readonly run?: (...values: never[]) => Promise<void>;
}

/** Gives the `command` what the declaration says. */
export function configure(command: Command, declaration: Subcommand): Command {
  const {
    summary,
    description = summary,
    argument,
    options = [],
    subcommands = [],
    run,
  } = declaration;
  const examples = declaration.examples.map((line) => `\n  picnic-pq ${line}`).join('');
  command.summary(summary).description(description).addHelpText('after', `\nExamples:${examples}`);
  if (argument) {
    if (argument.variadic && process.platform === 'win32') {
      argument.argParser((pattern, earlier: string[] = []) =>
        earlier.concat(expandPattern(pattern)),
      );
    }
    command.addArgument(argument);
  }
  for (const option of options) {
    refuseSecondValue(command.addOption(option), option);
  }
  for (const subcommand of subcommands) {
    configure(command.command(subcommand.name), subcommand);
  }
  if (run) {
    command.action(async () => {
      refuseMissingValues(command);
      const inputs = options
        .filter(namesInput)
        .flatMap((option) => command.getOptionValue(option.attributeName()) ?? []);
      const files = command.processedArgs.flat().filter((file) => file !== undefined);
      checkOneStandardInput([...files, ...inputs]);
      await refuseStrayValues(command, files, declaration.kindsTaken ?? {});
      await run(...([...command.processedArgs, command.opts(), inputs] as never[]));
    });
  }
  return command;
}

/** Every option that takes a file reads it, unless its value is checked as a name to write to. */
function namesInput({ flags, parseArg }: Option): boolean {
  return flags.endsWith('<file>') && parseArg !== parseOutputName;
}

function checkOneStandardInput(paths: string[]): void {
  if (paths.filter((path) => path === '-').length > 1) {
    throw usage('Only one input can be -, because standard input can be read only once.');
  }
  // Whichever came second would be read as empty.
  const pipes = paths.flatMap((path) => pipeAt(path) ?? []);
  if (new Set(pipes).size < pipes.length) {
    throw usage('Two inputs are the same pipe, as - and /dev/stdin are. It can be read only once.');
  }
}
