/** Turns the arguments into a subcommand's run, and whatever that throws into an exit status. */

import { type Command, CommanderError } from 'commander';
import { type Failure, toFailure, usage } from './failure.ts';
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

export async function run(program: Command, args: string[]): Promise<void> {
  try {
    hideKeysAmong(args);
    const topic = helpTopicOf(program, args);
    if (topic) {
      topic.outputHelp();
    } else {
      await program.parseAsync(args, { from: 'user' });
    }
  } catch (error) {
    if (!(error instanceof CommanderError)) {
      await report(toFailure(error), asksForJson(args));
    } else if (error.exitCode !== 0) {
      await report(fromCommander(error), asksForJson(args));
    } else if (!args.every((argument) => VERSION_FLAGS.includes(argument))) {
      await report(usage(TEXT_BESIDE_ARGUMENTS), false);
    }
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

async function report(failure: Failure, asJson: boolean): Promise<void> {
  process.exitCode = failure.status;
  if (asJson) {
    await printJson(failureFields(failure)).catch(() => printFailure(failure));
  } else {
    printFailure(failure);
  }
}
