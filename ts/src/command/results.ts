/** What a command that takes one file or many says of each, and how it then exits. */

import type { Facts } from './facts.ts';
import { Failure, Reported, toFailure } from './failure.ts';
import { failureFacts, print, printError, printFailure, printJson } from './io/print.ts';
import { withoutSecrets } from './secrets.ts';

export interface Result {
  /** For `--json`. */
  readonly facts: Facts;
  /** Among many files. */
  readonly line: string;
  /** For a file by itself, if there is more to say than the line, or nothing at all. */
  readonly lines?: string[];
}

export interface Reporting {
  /** Goes by the arguments, so that a script knows which form it will get. */
  readonly isMany: boolean;
  readonly json: boolean | undefined;
}

type Work = (file: string) => Promise<Result>;

/** Among many files, one that fails does not stop the rest, and the worst exit status counts. */
export async function reportOnEach(files: string[], how: Reporting, work: Work): Promise<void> {
  if (how.isMany) {
    return reportOnMany([...new Set(files)], how, work);
  }
  const { facts, line, lines = [line] } = await work(files[0] as string);
  await (how.json ? printJson({ valid: true, ...facts }) : print(lines));
}

async function reportOnMany(files: string[], { json }: Reporting, work: Work): Promise<void> {
  const entries: Facts[] = [];
  const failures: Failure[] = [];
  for (const file of files) {
    const outcome = await work(file).catch(toFailure);
    if (outcome instanceof Failure) {
      failures.push(outcome);
    }
    if (json) {
      entries.push(entryFor(file, outcome));
    } else if (outcome instanceof Failure) {
      printFailure(naming(file, outcome));
    } else {
      await print(outcome.line);
    }
  }
  if (json) {
    await printJson({ valid: failures.length === 0, files: entries });
  } else if (failures.length > 0) {
    printError(`${failures.length} of ${files.length} files failed.`);
  }
  if (failures.length > 0) {
    throw new Reported(failures.reduce((worst, { status }) => Math.max(worst, status), 0));
  }
}

function entryFor(file: string, outcome: Result | Failure): Facts {
  const facts = outcome instanceof Failure ? failureFacts(outcome) : outcome.facts;
  return { file: withoutSecrets(file), valid: true, ...facts };
}

/** Most messages start with the name of the file or of its signature. */
function naming(file: string, failure: Failure): Failure {
  const { code, message, status, details } = failure;
  const isNamed = message.startsWith(`${file}:`) || message.startsWith(`${file}.`);
  return isNamed ? failure : new Failure(code, `${file}: ${message}`, status, details);
}
