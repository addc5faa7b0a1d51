/** Turns the arguments into a subcommand's run, and whatever that throws into an exit status. */

import { type Command, CommanderError } from 'commander';
import { type Failure, Reported, toFailure, usage } from './failure.ts';
import { failureFields, printFailure, printJson } from './terminal/print.ts';
import { hideKeysAmong, withoutSecrets } from './terminal/redact.ts';

const HELP_FLAGS = ['-h', '--help'];
const VERSION_FLAGS = ['-V', '--version'];

/** Help and the version succeed only by themselves: a file named -h must never be "valid". */
const TEXT_BESIDE_ARGUMENTS =
  'Nothing was done, as help or the version was asked for beside other arguments. ' +
  'Put -- before a file name that starts with a dash.';

/** The value in --passphrase=VALUE or -pVALUE. */
const VALUE_OF_UNKNOWN_OPTION = /^(unknown option '(?:--[^=]*=|-[^-])).+'/s;

/** Runs the command, and returns its exit status. */
export async function run(program: Command, args: string[]): Promise<number> {
  try {
    hideKeysAmong(args);
    const topic = helpTopicOf(program, args);
    if (topic) {
      topic.outputHelp();
    } else {
      await program.parseAsync(args, { from: 'user' });
    }
    return 0;
  } catch (error) {
    if (error instanceof Reported) {
      return error.status;
    }
    if (error instanceof CommanderError && error.exitCode === 0) {
      const asksOnlyForVersion = args.every((argument) => VERSION_FLAGS.includes(argument));
      return asksOnlyForVersion ? 0 : report(usage(TEXT_BESIDE_ARGUMENTS), false);
    }
    const failure = error instanceof CommanderError ? fromCommander(error) : toFailure(error);
    return report(failure, asksForJson(args));
  }
}

/** The command that the arguments name, if all that they ask for is its help. */
function helpTopicOf(program: Command, args: string[]): Command | undefined {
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

function fromCommander({ code, message }: CommanderError): Failure {
  if (code === 'commander.help') {
    return usage('Name one of the commands.');
  }
  const cause = withoutSecrets(message)
    .replace(/^error: /, '')
    .replace(VALUE_OF_UNKNOWN_OPTION, "$1...'")
    .replace('\n(Did you mean', ' (Did you mean');
  return usage(`${cause.replace(/\.$/, '')}. See --help.`);
}

/** Read from the bare arguments, because the failure may be that they do not parse. */
function asksForJson(args: string[]): boolean {
  return args.find((argument) => argument === '--json' || argument === '--') === '--json';
}

/** Returns the exit status. */
async function report(failure: Failure, asJson: boolean): Promise<number> {
  if (asJson) {
    await printJson(failureFields(failure)).catch(() => printFailure(failure));
  } else {
    printFailure(failure);
  }
  return failure.status;
}
