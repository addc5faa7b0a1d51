import { CommanderError } from 'commander';
import { type Failure, NOT_VALID, toFailure, usage } from './failure.ts';
import { printError, printJson } from './io/print.ts';
import { createProgram } from './program.ts';

/** Runs the command, and returns its exit status. */
export async function run(args: string[]): Promise<number> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) {
      return asksOnlyForText(args) ? 0 : usage(error.message).status;
    }
    const failure = error instanceof CommanderError ? fromCommander(error) : toFailure(error);
    await report(failure, asksForJson(args));
    return failure.status;
  }
}

/** In a script, a file named -h must not make `verify` succeed. */
function asksOnlyForText(args: string[]): boolean {
  return args.filter((argument) => argument.startsWith('-')).length <= 1;
}

function fromCommander({ code, message }: CommanderError): Failure {
  if (code === 'commander.help') {
    return usage('Name one of the commands.');
  }
  const cause = message.replace(/^error: /, '').replace('\n(Did you mean', ' (Did you mean');
  return usage(`${cause.replace(/\.$/, '')}. See --help.`);
}

/** Read from the bare arguments, because the failure may be that they do not parse. */
function asksForJson(args: string[]): boolean {
  return args.find((argument) => argument === '--json' || argument === '--') === '--json';
}

async function report({ code, message, status }: Failure, asJson: boolean): Promise<void> {
  const printText = () => {
    printError(`${status === NOT_VALID ? 'Not valid' : 'Error'}: ${message} [${code}]`);
  };
  if (asJson) {
    await printJson({ valid: false, code, message }).catch(printText);
  } else {
    printText();
  }
}
