/** The errors for input that is refused, and ways to hold one as a value. */

import { PicnicError, type PicnicErrorCode } from '../errors.ts';

/** These say nothing of the input. */
const RUNTIME_FAULTS: readonly PicnicErrorCode[] = [
  'ERR_BACKEND_UNAVAILABLE',
  'ERR_OUT_OF_MEMORY',
  'ERR_POOL_CLOSED',
  'ERR_QUEUE_FULL',
  'ERR_WORKER_FAILED',
];

export function invalidFormat(message: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_INVALID_FORMAT', message, options);
}

export function unsupportedAlgorithm(message: string): PicnicError {
  return new PicnicError('ERR_UNSUPPORTED_ALGORITHM', message);
}

export function badSignature(message: string): PicnicError {
  return new PicnicError('ERR_BAD_SIGNATURE', message);
}

export function wrongSigner(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_SIGNER', message);
}

export function badTimestamp(message: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_BAD_TIMESTAMP', message, options);
}

/** The result of `work`, or the error for which it refused its input. Any other is thrown. */
export function attempt<Result>(work: () => Result): Result | PicnicError {
  try {
    return work();
  } catch (error) {
    return asRefusal(error);
  }
}

/** The same for a promise, as the argument of its `catch`. */
export function asRefusal(error: unknown): PicnicError {
  if (isRefusal(error) && !RUNTIME_FAULTS.includes(error.code)) {
    return error;
  }
  throw error;
}

export function isRefusal(outcome: unknown): outcome is PicnicError {
  return outcome instanceof PicnicError;
}

export function successes<Result>(outcomes: readonly (Result | PicnicError)[]): Result[] {
  return outcomes.filter((outcome): outcome is Result => !isRefusal(outcome));
}

export function unlessRefused<Result>(outcome: Result | PicnicError): Result | undefined {
  return isRefusal(outcome) ? undefined : outcome;
}
