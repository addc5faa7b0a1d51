/** Codes are stable; messages are for people and may change. */
export type PicnicErrorCode =
  | 'ERR_INVALID_ARGUMENT'
  | 'ERR_INVALID_KEY'
  | 'ERR_BACKEND_UNAVAILABLE'
  | 'ERR_NO_RANDOMNESS'
  | 'ERR_OUT_OF_MEMORY'
  | 'ERR_QUEUE_FULL'
  | 'ERR_POOL_CLOSED'
  | 'ERR_WORKER_FAILED'
  | 'ERR_INVALID_FORMAT'
  | 'ERR_UNSUPPORTED_ALGORITHM'
  | 'ERR_BAD_SIGNATURE';

// A registered symbol is the same in every copy of this file, such as the ESM and CommonJS builds.
const BRAND = Symbol.for('picnic-pq.PicnicError');

/** Every error that this package throws. Its message never holds key material. */
export class PicnicError extends Error {
  override readonly name = 'PicnicError';
  readonly code: PicnicErrorCode;

  constructor(code: PicnicErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must match only its own instances
    return this === PicnicError ? BRAND in Object(value) : super[Symbol.hasInstance](value);
  }
}

export function invalidArgument(message: string): PicnicError {
  return new PicnicError('ERR_INVALID_ARGUMENT', message);
}

export function invalidKey(message: string): PicnicError {
  return new PicnicError('ERR_INVALID_KEY', message);
}

export function backendUnavailable(message: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_BACKEND_UNAVAILABLE', message, options);
}

export function outOfMemory(options?: { cause: unknown }): PicnicError {
  return new PicnicError(
    'ERR_OUT_OF_MEMORY',
    'Not enough memory. Free some and call again.',
    options,
  );
}

/** Runtimes report a failed allocation as a RangeError, which may come from another realm. */
export function isAllocationFailure(error: unknown): boolean {
  return (error as Error | undefined)?.name === 'RangeError';
}
