/** Where `--out` may write: never over a key, and never over one of the command's inputs. */

import { accessSync, constants, fstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { cannot, Failure, usage } from '../failure.ts';
import { checkOneStandardInput, statInput } from '../io/input.ts';
import { print, STANDARD_OUTPUT, writeToStandardOutput } from '../io/print.ts';
import { replaceFile } from '../io/write.ts';
import { holdsKey } from './contents.ts';

export interface Output {
  /** `what` is as in "the signature". */
  write(data: string | Uint8Array, what: string): Promise<void>;
}

/** Called first, so that nobody types a passphrase or waits for a large file in vain. */
export function prepareOutput(path: string, inputs: (string | undefined)[]): Output {
  checkOneStandardInput(inputs);
  if (path === '-') {
    return { write: writeToStandardOutput };
  }
  const inputFiles = inputs.filter((input) => input !== undefined).map(statInput);
  const existing = checkTarget(path, inputFiles);
  // As /dev/stdout is. A message would end up among the data.
  if (existing && isSameFile(existing, fstatSync(STANDARD_OUTPUT))) {
    return { write: writeToStandardOutput };
  }
  return {
    async write(data, what) {
      // Reading a large file takes long enough for a key to appear there.
      checkTarget(path, inputFiles);
      replaceFile(path, data);
      await print(`Wrote ${what} to ${path}`);
    },
  };
}

export function keyExists(path: string): Failure {
  return new Failure(
    'EEXIST',
    `${path} exists, and a key is never overwritten. Use another --out.`,
  );
}

export function checkFolderOf(path: string): void {
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw cannot(`write ${path}`, error);
  }
}

function checkTarget(path: string, inputs: Stats[]): Stats | undefined {
  const existing = statTarget(path);
  if (path === '' || existing?.isDirectory()) {
    throw usage(`--out needs the name of a file, and "${path}" is none.`);
  }
  if (!existing) {
    checkFolderOf(path);
  } else if (existing.isFile()) {
    if (existing.size <= MAX_ENCODED_BYTES && isKeyFile(path)) {
      throw keyExists(path);
    }
    if (inputs.some((input) => isSameFile(input, existing))) {
      throw new Failure('EEXIST', `${path} is an input of this command. Use another --out.`);
    }
  }
  return existing;
}

function statTarget(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw cannot(`write ${path}`, error);
  }
}

function isKeyFile(path: string): boolean {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readFileSync(path);
    return holdsKey(bytes);
  } catch (error) {
    throw cannot(`check that ${path} is not a key`, error);
  } finally {
    bytes?.fill(0);
  }
}

function isSameFile(a: Stats, b: Stats): boolean {
  return a.dev === b.dev && a.ino === b.ino;
}
