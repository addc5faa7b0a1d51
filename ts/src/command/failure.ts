/** Why a command failed, which file that is about, and the exit status that follows. */

import { getSystemErrorMap } from 'node:util';
import { PicnicError, type PicnicErrorCode } from '../index.ts';
import type { Fields } from './fields.ts';

export const NOT_VALID = 1;
const NOT_DONE = 2;

/** These are no file's fault, so they never make a signature "not valid". */
const NOT_ABOUT_A_FILE: readonly string[] = [
  'ERR_INVALID_ARGUMENT',
  'ERR_BACKEND_UNAVAILABLE',
  'ERR_NO_RANDOMNESS',
  'ERR_OUT_OF_MEMORY',
];

const FLAG_NAMES: Record<string, string> = {
  'Allow pre-hash signatures': 'Use --allow-prehash',
  'add its certificate to the chain': 'give its certificate with --chain',
  allowPrehash: '--allow-prehash',
  'classical links are allowed': '--allow-classical is given',
  'A required subject': '--subject',
  pathLength: '--path-length',
  crlUrl: '--crl-url',
  isFirst: '--new',
  'then merge the latest CRL': 'then run cert revoke with the latest CRL as --crl',
  permittedNames: '--permit-dns or --permit-email',
  'Give days or hours': 'Give --days or --hours',
  timestampTrust: '--tsa-trust',
  revocationAt: '--revocation-at',
  'a trusted certificate, or': '--trust or',
  // By themselves, these are also words, or a part of a subject.
  'at would not': '--at would not',
  'chain would not': '--chain would not',
  'crls would not': '--crl would not',
  'serialNumber must': '--serial must',
};

/** What is in quotes is a user's text, and stays as it is. */
const QUOTATION_OR_OPTION = new RegExp(
  [/"(?:\\.|[^"\\])*"/.source, ...Object.keys(FLAG_NAMES)].join('|'),
  'g',
);

/** What a verdict of "not valid" rests on. */
interface Details {
  /** For `--json`. */
  readonly fields: Fields;
  /** Sentences that follow the message. */
  readonly remarks: string[];
}

export class Failure extends Error {
  readonly code: string;
  readonly status: number;
  readonly details: Details | undefined;

  constructor(code: string, message: string, status: number = NOT_DONE, details?: Details) {
    super(message);
    this.code = code;
    this.status = status;
    this.details = details;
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
export function cannot(action: string, error: unknown): Failure | PicnicError {
  // Such as that of the work which gives the bytes to write.
  if (error instanceof Failure || error instanceof PicnicError) {
    return error;
  }
  const { errno = 0, code = 'ERR_UNEXPECTED', message } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
  return new Failure(code, `Cannot ${action}: ${reason}.`);
}

export function trying<Result>(action: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw cannot(action, error);
  }
}

/** For a promise's `catch`: it fails in the same way, with one more sentence. */
export function adding(sentence: string): (error: unknown) => never {
  return (error) => {
    const { code, message } = toFailure(error);
    throw new Failure(code, `${message} ${sentence}`);
  };
}

export function hasSystemCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}

/**
 * Runs `work`, and names the file in what the library says against it. The `status` is `NOT_VALID`
 * for a file that is being verified, even if it does not parse.
 */
export async function about<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  status: number = NOT_DONE,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw blamed(error, path, status);
  }
}

/** For a call that takes several files, so that only the error's code tells which is at fault. */
export function blamed(error: unknown, path: string, status: number = NOT_DONE): unknown {
  return error instanceof PicnicError && !NOT_ABOUT_A_FILE.includes(error.code)
    ? new Failure(error.code, `${nameOf(path)}: ${withFlagNames(error.message)}`, status)
    : error;
}

export function hasCode(error: unknown, ...codes: PicnicErrorCode[]): error is PicnicError {
  return error instanceof PicnicError && codes.includes(error.code);
}

/** The library's messages name its options, which have other names here. */
export function withFlagNames(message: string): string {
  return message.replace(QUOTATION_OR_OPTION, (text) => FLAG_NAMES[text] ?? text);
}
