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
  | 'ERR_PASSPHRASE_REQUIRED'
  | 'ERR_WRONG_PASSPHRASE'
  | 'ERR_BAD_SIGNATURE'
  | 'ERR_DOCUMENT_CHANGED'
  | 'ERR_WRONG_SIGNER'
  | 'ERR_PREHASH_NOT_ALLOWED'
  | 'ERR_SIGNATURE_POLICY'
  | 'ERR_NO_CERTIFICATE'
  | 'ERR_UNTRUSTED_CERTIFICATE'
  | 'ERR_CERTIFICATE_EXPIRED'
  | 'ERR_CERTIFICATE_NOT_YET_VALID'
  | 'ERR_NOT_A_CA'
  | 'ERR_PATH_TOO_LONG'
  | 'ERR_NAME_CONSTRAINT'
  | 'ERR_CERTIFICATE_POLICY'
  | 'ERR_KEY_USAGE'
  | 'ERR_CRITICAL_EXTENSION'
  | 'ERR_CERTIFICATE_REVOKED'
  | 'ERR_REVOCATION_UNKNOWN'
  | 'ERR_WRONG_LEDGER'
  | 'ERR_UNKNOWN_HISTORY'
  | 'ERR_LEDGER_FULL'
  | 'ERR_BAD_TIMESTAMP'
  | 'ERR_TIMESTAMP_UNAVAILABLE'
  | 'ERR_TOKEN_EXPIRED'
  | 'ERR_TOKEN_MISMATCH'
  | 'ERR_VAULT_UNAVAILABLE'
  | 'ERR_VAULT_CLOSED'
  | 'ERR_STORAGE_FULL'
  | 'ERR_KEY_EXISTS'
  | 'ERR_KEY_NOT_FOUND'
  | 'ERR_KEY_LOCKED'
  | 'ERR_WRONG_PURPOSE'
  | 'ERR_DEVICE_FAILED'
  | 'ERR_DEVICE_CLOSED';

// A registered symbol is the same in every copy of this file, such as the ESM and CommonJS builds.
const BRAND = Symbol.for('picnic-pq.PicnicError');

/**
 * Every error that this package throws, except that `picnic-pq/webcrypto` gives it as the `cause`
 * of Web Crypto's. Its message never holds key material. `instanceof` works across entries, and
 * between the ESM and CommonJS builds.
 *
 * Beside the codes that it lists, any function can throw `ERR_BACKEND_UNAVAILABLE`,
 * `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
 *
 * @example
 * ```js
 * import { PicnicError, sign } from 'picnic-pq';
 *
 * try {
 *   sign(new Uint8Array(1), new Uint8Array(3));
 * } catch (error) {
 *   error instanceof PicnicError; // => true
 *   error.code; // => 'ERR_INVALID_KEY'
 * }
 * ```
 */
export class PicnicError extends Error {
  /** The same for every code. */
  override readonly name = 'PicnicError';
  /** What went wrong. Test this, and not the message. */
  readonly code: PicnicErrorCode;

  /**
   * Makes an error that callers can handle as they do this package's.
   *
   * @param code What went wrong.
   * @param message The cause and the cure, for people.
   * @param options The `cause`, if another error lies behind this one.
   */
  constructor(code: PicnicErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** @hidden */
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

/** Unlike `instanceof`, this knows the errors of other realms. */
export function isErrorNamed(error: unknown, name: string): boolean {
  return (error as Error | undefined)?.name === name;
}

/** Runtimes report a failed allocation as a RangeError. */
export function isAllocationFailure(error: unknown): boolean {
  return isErrorNamed(error, 'RangeError');
}
