import { createHash } from 'node:crypto';
import { PicnicError, parameterSets } from 'picnic-pq';

export const sets = Object.values(parameterSets);

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function hex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('hex');
}

export function concat(...parts: ArrayLike<number>[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts.map((part) => Uint8Array.from(part))));
}

/** Node's own SHAKE256, as a witness that shares no code with ours. */
export function shake256(input: Uint8Array, outputLength: number): Uint8Array {
  return new Uint8Array(createHash('shake256', { outputLength }).update(input).digest());
}

/** Bytes that look random and are the same in every run. */
export function sampleBytes(label: string, length: number): Uint8Array {
  return shake256(utf8(label), length);
}

export function withBitsFlipped(bytes: Uint8Array, index: number, mask = 0x80): Uint8Array {
  const copy = bytes.slice();
  copy[index] ^= mask;
  return copy;
}

/** Asserts that `action` throws a `PicnicError` with this code, and returns it. */
export function expectError(action: () => unknown, code: string, message = /./): PicnicError {
  let thrown: unknown;
  try {
    action();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(PicnicError);
  expect(thrown).toMatchObject({ code, message: expect.stringMatching(message) });
  return thrown as PicnicError;
}

/** Asserts that `action` throws, or rejects with, a `PicnicError` with this code. */
export async function expectRejection(action: () => unknown, code: string, message = /./) {
  const outcome = (async () => action())();
  await expect(outcome).rejects.toBeInstanceOf(PicnicError);
  await expect(outcome).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}

/** Keeps the addon from loading, until the caller restores Jest's mocks. */
export function blockAddon(): void {
  jest.spyOn(process, 'dlopen').mockImplementation(() => {
    throw new Error("version `GLIBC_2.99' not found");
  });
}

/** A copy of the package that has not loaded any backend yet. */
export function freshPackage(): typeof import('picnic-pq') {
  jest.resetModules();
  return require('picnic-pq');
}
