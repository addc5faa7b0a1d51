import { PicnicError } from '../errors.ts';

export function invalidFormat(message: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_INVALID_FORMAT', message, options);
}

export function unsupportedAlgorithm(message: string): PicnicError {
  return new PicnicError('ERR_UNSUPPORTED_ALGORITHM', message);
}

export function badSignature(message: string): PicnicError {
  return new PicnicError('ERR_BAD_SIGNATURE', message);
}
