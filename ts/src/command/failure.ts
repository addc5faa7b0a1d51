/** Why a command failed, which file that is about, and the exit status that follows. */

import { getSystemErrorMap } from 'node:util';
import { PicnicError } from '../index.ts';

export const NOT_VALID = 1;
export const NOT_DONE = 2;

/** These are no file's fault, so they never make a signature "not valid". */
const NOT_ABOUT_A_FILE: readonly string[] = [
  'ERR_INVALID_ARGUMENT',
  'ERR_BACKEND_UNAVAILABLE',
  'ERR_NO_RANDOMNESS',
  'ERR_OUT_OF_MEMORY',
];

export class Failure extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status: number = NOT_DONE) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function usage(message: string): Failure {
  return new Failure('ERR_INVALID_ARGUMENT', message);
}

export function nameOf(path: string): string {
  if (path === '') {
    return 'a file with an empty name';
  }
  return path === '-' ? 'standard input' : path;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) {
    return error;
  }
  if (error instanceof PicnicError) {
    return new Failure(error.code, withFlagNames(error.message));
  }
  return new Failure('ERR_UNEXPECTED', String(error));
}

/** For an error of the operating system. `action` reads on from "Cannot". */
export function cannot(action: string, error: unknown): Failure {
  const { errno = 0, code = 'ERR_UNEXPECTED', message } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
  return new Failure(code, `Cannot ${action}: ${reason}.`);
}

export function hasSystemCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}

/** Runs `work`, and names the file in what the library says against it. */
export function about<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  return blaming(path, NOT_DONE, work);
}

/**
 * The same for the file that is being verified. Whatever is wrong with it, even that it does not
 * parse, it is "not valid". Every other input must have been parsed before.
 */
export function judging<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return blaming(path, NOT_VALID, work);
}

async function blaming<Result>(
  path: string,
  status: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PicnicError && !NOT_ABOUT_A_FILE.includes(error.code)) {
      throw new Failure(error.code, `${nameOf(path)}: ${withFlagNames(error.message)}`, status);
    }
    throw error;
  }
}

/** The library's messages name its options, which have other names here. */
function withFlagNames(message: string): string {
  return message
    .replaceAll('allowPrehash', '--allow-prehash')
    .replace('Allow pre-hash signatures', 'Use --allow-prehash')
    .replaceAll('expectedSubject', '--subject')
    .replaceAll('pathLength', '--path-length');
}
