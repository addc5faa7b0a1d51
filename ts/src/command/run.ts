import { type Command, CommanderError } from 'commander';
import { type Failure, Reported, toFailure, usage } from './failure.ts';
import { asksOnlyForVersion, helpTopicOf } from './help.ts';
import { failureFacts, printFailure, printJson } from './io/print.ts';
import { type AddSubcommand, createProgram } from './program.ts';
import { hideKeysAmong, withoutSecrets } from './secrets.ts';

const TEXT_BESIDE_ARGUMENTS =
  'Nothing was done, as help or the version was asked for beside other arguments. ' +
  'Put -- before a file name that starts with a dash.';

/** The value in --passphrase=VALUE or -pVALUE. */
const VALUE_OF_UNKNOWN_OPTION = /^(unknown option '(?:--[^=]*=|-[^-])).+'/s;

/** Runs the command, and returns its exit status. */
export async function run(subcommands: readonly AddSubcommand[], args: string[]): Promise<number> {
  try {
    hideKeysAmong(args);
    await dispatch(createProgram(subcommands), args);
    return 0;
  } catch (error) {
    if (error instanceof Reported) {
      return error.status;
    }
    if (error instanceof CommanderError && error.exitCode === 0) {
      return asksOnlyForVersion(args) ? 0 : report(usage(TEXT_BESIDE_ARGUMENTS), false);
    }
    const failure = error instanceof CommanderError ? fromCommander(error) : toFailure(error);
    return report(failure, asksForJson(args));
  }
}

async function dispatch(program: Command, args: string[]): Promise<void> {
  const topic = helpTopicOf(program, args);
  if (topic) {
    topic.outputHelp();
  } else {
    await program.parseAsync(args, { from: 'user' });
  }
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
    await printJson(failureFacts(failure)).catch(() => printFailure(failure));
  } else {
    printFailure(failure);
  }
  return failure.status;
}
