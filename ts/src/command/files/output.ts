/** Where `--out` may write: never over an input or a file of another kind, nor at the cost of another's signature. */

import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { cannot, Failure, hasSystemCode, trying, usage } from '../failure.ts';
import { isSameFile } from '../io/file-versions.ts';
import { statInput } from '../io/input.ts';
import type { Data } from '../io/new-files.ts';
import { replaceFile } from '../io/replace.ts';
import { print, STANDARD_OUTPUT, warn, writeToStandardOutput } from '../terminal/print.ts';
import { checkReplaceable, type OutputKind } from './output-kinds.ts';

/** Whether nothing of worth is lost with an earlier file. Otherwise it is kept, under a new name. */
type IsSuperseded = (earlier: Uint8Array) => Promise<boolean>;

export interface Output {
  /** Only a file can be read back. */
  readonly kind: 'file' | 'pipe or device' | 'standard output';
  /** What is to be replaced. Empty if nothing is. */
  readonly earlier: Uint8Array;
  /** `what` is as in "the signature". */
  write(data: string | Uint8Array, what: string, isSuperseded?: IsSuperseded): Promise<void>;
  /** The same, without saying so. */
  save(data: Data, isSuperseded?: IsSuperseded): Promise<void>;
}

const TO_STANDARD_OUTPUT: Output = {
  kind: 'standard output',
  earlier: new Uint8Array(),
  write: writeToStandardOutput,
  save: (data) =>
    typeof data === 'function' ? data(writeToStandardOutput) : writeToStandardOutput(data),
};

interface Target {
  readonly stats: BigIntStats;
  /** Empty for a pipe or a device. */
  readonly contents: Uint8Array;
}

/** Called first, so that nobody types a passphrase or waits for a large file in vain. */
export function prepareOutput(path: string, written: OutputKind, inputs: string[]): Output {
  if (path === '-') {
    return TO_STANDARD_OUTPUT;
  }
  const inputFiles = inputs.map(statInput);
  const existing = checkTarget(path, written, inputFiles);
  // As /dev/stdout is. A message would end up among the data.
  if (existing && isStandardOutput(existing.stats)) {
    return TO_STANDARD_OUTPUT;
  }

  async function save(data: Data, isSuperseded?: IsSuperseded): Promise<void> {
    // Reading a large file takes long enough for a key to appear there.
    const earlier = checkTarget(path, written, inputFiles);
    const mustKeep =
      isSuperseded && earlier?.contents.length && !(await isSuperseded(earlier.contents));
    await replaceFile(path, data, mustKeep ? undefined : earlier?.stats, (keptPath) => {
      warn(
        `The earlier ${path} ${written.worth ?? 'appeared while this command ran'}, so it is kept as ${keptPath}`,
      );
    });
  }

  return {
    kind: existing && !existing.stats.isFile() ? 'pipe or device' : 'file',
    earlier: existing?.contents ?? new Uint8Array(),
    save,
    async write(data, what, isSuperseded) {
      await save(data, isSuperseded);
      await print(`Wrote ${what} to ${path}`);
    },
  };
}

function isStandardOutput(stats: BigIntStats): boolean {
  try {
    return isSameFile(stats, fstatSync(STANDARD_OUTPUT, { bigint: true }));
  } catch {
    // Windows cannot describe every handle that a program inherits.
    return false;
  }
}

export function checkFolderOf(path: string): void {
  trying(`write ${path}`, () => accessSync(dirname(path), constants.W_OK));
}

function checkTarget(path: string, written: OutputKind, inputs: BigIntStats[]): Target | undefined {
  const stats = trying(`write ${path}`, () =>
    statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  if (path === '' || stats?.isDirectory()) {
    throw usage(`${written.flag ?? '--out'} needs the name of a file, and "${path}" is none.`);
  }
  if (!stats) {
    checkFolderOf(path);
    return undefined;
  }
  if (!stats.isFile()) {
    return { stats, contents: new Uint8Array() };
  }
  const length = Math.min(Number(stats.size), written.tellingBytes ?? Number.POSITIVE_INFINITY);
  const contents = length > MAX_ENCODED_BYTES ? undefined : readStartOf(path, length);
  try {
    if (inputs.some((input) => isSameFile(input, stats))) {
      throw new Failure(
        'EEXIST',
        `${path} is an input of this command. Use another ${written.flag ?? '--out'}.`,
      );
    }
    checkReplaceable(path, contents, written);
    return { stats, contents: contents as Uint8Array };
  } catch (error) {
    contents?.fill(0);
    throw error;
  }
}

/** A link to nothing counts too. */
export function isNameTaken(path: string): boolean {
  return trying(`write ${path}`, () => lstatSync(path, { throwIfNoEntry: false }) !== undefined);
}

export function readStartOf(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  try {
    const descriptor = openSync(path, 'r');
    try {
      return start.subarray(0, readSync(descriptor, start));
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    // Another signer has just moved it aside.
    if (hasSystemCode(error, 'ENOENT')) {
      return Buffer.alloc(0);
    }
    throw cannot(`check what ${path} holds`, error);
  }
}
