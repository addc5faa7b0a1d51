import { PicnicError, type PicnicErrorCode } from '../errors.ts';

type FailureName =
  | 'DataError'
  | 'InvalidAccessError'
  | 'NotSupportedError'
  | 'OperationError'
  | 'SyntaxError'
  | 'TypeError';

const RUNTIME_FAULTS: readonly PicnicErrorCode[] = [
  'ERR_BACKEND_UNAVAILABLE',
  'ERR_NO_RANDOMNESS',
  'ERR_OUT_OF_MEMORY',
];

/** An error as Web Crypto throws it. */
export function failure(name: FailureName, message: string, cause?: unknown): Error {
  const error = name === 'TypeError' ? new TypeError(message) : new DOMException(message, name);
  if (cause !== undefined) {
    Object.defineProperty(error, 'cause', { value: cause, writable: true, configurable: true });
  }
  return error;
}

/** Runs `action`. A `PicnicError` becomes the cause of an error with Web Crypto's name for it. */
export function failingAs<Result>(name: FailureName, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw renamed(name, error);
  }
}

export function failOperation(error: unknown): never {
  throw renamed('OperationError', error);
}

function renamed(name: FailureName, error: unknown): unknown {
  if (!(error instanceof PicnicError)) {
    return error;
  }
  const isRuntimeFault = RUNTIME_FAULTS.includes(error.code);
  return failure(isRuntimeFault ? 'OperationError' : name, error.message, error);
}
