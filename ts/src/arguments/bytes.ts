import { invalidArgument, outOfMemory } from '../errors.ts';

/** Fewer than any engine's limit on the arguments of a call. */
const CODES_PER_CALL = 8192;

/** An `ArrayBuffer`, or any view of one, such as a `Uint8Array` or Node's `Buffer`. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/**
 * A `Uint8Array` that shares its buffer with nothing else. The type is `Uint8Array<ArrayBuffer>`, as
 * `Blob` and Web Crypto ask for, written so that it also compiles before TypeScript 5.7.
 */
export type FreshBytes = ReturnType<typeof Uint8Array.of>;

/** A view of exactly the bytes of `value`, without a copy. `name` is for the error message. */
export function toBytes(value: unknown, name: string): Uint8Array {
  if (typeof value === 'string') {
    throw invalidArgument(
      `${name} must be bytes, not a string. Encode text with new TextEncoder().encode(text), ` +
        'and decode hex or base64.',
    );
  }
  try {
    // Unlike `instanceof`, these accept the buffers of every realm. They refuse detached ones,
    // which would otherwise be signed as an empty message.
    const view = ArrayBuffer.isView(value) ? value : new DataView(value as ArrayBuffer);
    // A typed array whose buffer has shrunk past it only seems empty. This throws for it.
    (view as Partial<Uint8Array>).at?.(0);
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  } catch {
    throw invalidArgument(
      `${name} must be bytes: a Uint8Array, another view or an ArrayBuffer, and not detached or shrunk.`,
    );
  }
}

/** For the contents of a file, or a passphrase. */
export function toTextOrBytes(value: unknown, name: string): string | Uint8Array {
  if (value === undefined || value === null) {
    throw invalidArgument(`${name} is ${value}. Pass text or bytes.`);
  }
  if (typeof (value as Partial<Blob>).arrayBuffer === 'function') {
    throw invalidArgument(`${name} is a File or a Blob. Pass its bytes: await file.arrayBuffer().`);
  }
  return typeof value === 'string' ? value : toBytes(value, `${name}, if it is not text,`);
}

export function toBytesOfLength(value: unknown, name: string, length: number): Uint8Array {
  const bytes = toBytes(value, name);
  if (bytes.length !== length) {
    throw invalidArgument(`${name} must be ${length} bytes long, not ${bytes.length}.`);
  }
  return bytes;
}

/**
 * Zeros that are fit to hold a secret. An array made any other way may start on the JavaScript
 * heap, where each move leaves a copy that nothing wipes.
 */
export function allocate(length: number): FreshBytes {
  try {
    return new Uint8Array(new ArrayBuffer(length));
  } catch (cause) {
    throw outOfMemory({ cause });
  }
}

export function copy(bytes: Uint8Array): FreshBytes {
  const result = allocate(bytes.length);
  result.set(bytes);
  return result;
}

/** `bytes` itself, or a copy if another thread could change it. */
export function unshared(bytes: Uint8Array): Uint8Array {
  return isShared(bytes.buffer) ? copy(bytes) : bytes;
}

/** ArrayBuffer's own getter throws for a shared buffer, whatever its realm or its tag. */
export function isShared(buffer: ArrayBufferLike): boolean {
  try {
    Reflect.get(ArrayBuffer.prototype, 'byteLength', buffer);
    return false;
  } catch {
    return true;
  }
}

/** For the package's own labels. `TextEncoder` is missing in places, such as jsdom. */
export function ascii(text: string): Uint8Array {
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** One character for each byte. */
export function latin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CODES_PER_CALL) {
    const piece = bytes.length > CODES_PER_CALL ? bytes.subarray(at, at + CODES_PER_CALL) : bytes;
    text += Reflect.apply(String.fromCharCode, undefined, piece);
  }
  return text;
}

/**
 * For public values. A CRL has so many serial numbers that making a string for each byte is too
 * slow.
 */
export function toHex(bytes: Uint8Array): string {
  const digits = '0123456789abcdef';
  const codes = new Uint8Array(2 * bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    codes[2 * at] = digits.charCodeAt(byte >> 4);
    codes[2 * at + 1] = digits.charCodeAt(byte & 15);
  }
  return latin1(codes);
}

export function totalLength(parts: readonly { length: number }[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

export function join(parts: readonly Uint8Array[]): FreshBytes {
  const joined = allocate(totalLength(parts));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
