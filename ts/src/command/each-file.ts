/** What a command that takes one file or many says of each, and how it then exits. */

import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure, toFailure } from './failure.ts';
import type { Fields } from './fields.ts';
import { isPipeOrDevice } from './io/input.ts';
import { stayListening } from './terminal/interrupt.ts';
import { failureFields, print, printError, printFailure, printJson } from './terminal/print.ts';
import { withoutSecrets } from './terminal/redact.ts';

export interface FileReport {
  /** For `--json`. */
  readonly fields: Fields;
  /** Among many files. */
  readonly line: string;
  /** For a file by itself, if there is more to say than the line, or nothing at all. */
  readonly lines?: string[];
}

interface Reporting {
  /** Goes by the arguments, so that a script knows which form it will get. */
  readonly isMany: boolean;
  readonly json: boolean | undefined;
  /** Whether the work on one file is independent of that on the others. */
  readonly mayOverlap?: boolean;
}

/** Enough to keep the other threads busy while this one reads and writes. */
const FILES_AT_ONCE = 8;

interface Outcome {
  readonly file: string;
  readonly outcome: FileReport | Failure;
}

type Work = (file: string) => Promise<FileReport>;

/** Among many files, one that fails does not stop the rest, and the worst exit status counts. */
export async function reportOnEach(files: string[], how: Reporting, work: Work): Promise<void> {
  if (how.isMany) {
    return reportOnMany(distinct(files), how, work);
  }
  const { fields, line, lines = [line] } = await work(files[0] as string);
  await (how.json ? printJson({ valid: true, ...fields }) : print(lines));
}

/** `a` and `./a` have one signature. A link to a file has its own, so only the folder is resolved. */
function distinct(files: string[]): string[] {
  const places = new Set<string>();
  return files.filter((file) => {
    const place = placeOf(file);
    const isNew = !places.has(place);
    places.add(place);
    return isNew;
  });
}

function placeOf(file: string): string {
  try {
    return join(realpathSync.native(dirname(file)), basename(file));
  } catch {
    return file;
  }
}

/** In the order of the files. If the reader leaves early, what has started is finished first. */
async function* outcomesOf(files: string[], atOnce: number, work: Work): AsyncIterable<Outcome> {
  const started: Promise<Outcome>[] = [];
  const start = async (file: string) => ({ file, outcome: await work(file).catch(toFailure) });
  try {
    for (const file of files) {
      if (started.push(start(file)) === atOnce) {
        yield started.shift() as Promise<Outcome>;
      }
    }
    yield* started;
  } finally {
    await Promise.allSettled(started);
  }
}

async function reportOnMany(files: string[], how: Reporting, work: Work): Promise<void> {
  const { json, mayOverlap } = how;
  const mayWait = files.some(isPipeOrDevice);
  if (!mayWait) {
    stayListening();
  }
  // One writer may feed several pipes in turn, and to open the second would hold up the first.
  const atOnce = mayOverlap && !mayWait ? FILES_AT_ONCE : 1;
  const entries: Fields[] = [];
  const failures: Failure[] = [];
  for await (const { file, outcome } of outcomesOf(files, atOnce, work)) {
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
  process.exitCode = failures.reduce((worst, { status }) => Math.max(worst, status), 0);
}

function entryFor(file: string, outcome: FileReport | Failure): Fields {
  const fields = outcome instanceof Failure ? failureFields(outcome) : outcome.fields;
  return { file: withoutSecrets(file), valid: true, ...fields };
}

/** Most messages start with the name of the file or of its signature. */
function naming(file: string, failure: Failure): Failure {
  const { code, message, status, details } = failure;
  const isNamed = message.startsWith(`${file}:`) || message.startsWith(`${file}.`);
  return isNamed ? failure : new Failure(code, `${file}: ${message}`, status, details);
}
