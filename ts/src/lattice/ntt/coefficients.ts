import { allocate, toBytes } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';

/** An array or typed array of integers, constant term first. Each is taken mod q. */
export type Coefficients =
  readonly number[] | readonly bigint[] | (ArrayBufferView & ArrayLike<number | bigint>);

/** The coefficients as 32-bit words. A copy, if one is needed, is added to `copies`. */
export function toWords(
  values: Coefficients,
  name: string,
  { n, q }: { n: number; q: number },
  copies: Uint8Array[],
): Uint8Array {
  if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && 'length' in values)) {
    throw invalidArgument(`${name} must be an array or a typed array of integers.`);
  }
  if (values.length !== n) {
    throw invalidArgument(`${name} must have ${n} coefficients, not ${values.length}.`);
  }
  // The core reduces any word. Unlike `instanceof`, the tag is the same in every realm.
  if (ArrayBuffer.isView(values) && Reflect.get(values, Symbol.toStringTag) === 'Uint32Array') {
    return toBytes(values, name);
  }

  const bytes = allocate(n * Uint32Array.BYTES_PER_ELEMENT);
  copies.push(bytes);
  const words = new Uint32Array(bytes.buffer);
  for (let index = 0; index < n; index++) {
    const value = values[index];
    if (typeof value === 'bigint') {
      words[index] = Number(value % BigInt(q)) + q;
    } else if (Number.isSafeInteger(value)) {
      words[index] = ((value as number) % q) + q;
    } else {
      throw invalidArgument(`${name}[${index}] must be a safe integer or a bigint.`);
    }
  }
  return bytes;
}
