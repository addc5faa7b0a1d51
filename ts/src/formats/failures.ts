import { PicnicError, type PicnicErrorCode } from '../errors.ts';

/** These say nothing of the input. */
const RUNTIME_FAULTS: readonly PicnicErrorCode[] = ['ERR_BACKEND_UNAVAILABLE', 'ERR_OUT_OF_MEMORY'];

export function invalidFormat(message: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_INVALID_FORMAT', message, options);
}

export function unsupportedAlgorithm(message: string): PicnicError {
  return new PicnicError('ERR_UNSUPPORTED_ALGORITHM', message);
}

export function badSignature(message: string): PicnicError {
  return new PicnicError('ERR_BAD_SIGNATURE', message);
}

/** The result of `work`, or the error for which it refused its input. Any other is thrown. */
export function attempt<Result>(work: () => Result): Result | PicnicError {
  try {
    return work();
  } catch (error) {
    if (error instanceof PicnicError && !RUNTIME_FAULTS.includes(error.code)) {
      return error;
    }
    throw error;
  }
}
