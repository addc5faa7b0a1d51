/** Where the fields of a signature lie, and its strict decoding (format.md, section 6). */

import { bytesFor, hasPadding } from './bytes.ts';

export interface Field {
  readonly name: string;
  /** Undefined for the fields that come before the records. */
  readonly repetition?: number;
  /** In bytes from the start of the signature. */
  readonly offset: number;
  /** Without the padding that fills the last byte. */
  readonly bits: number;
}

function read(signature: Uint8Array, { offset, bits }: Field): Uint8Array {
  return signature.subarray(offset, offset + bytesFor(bits));
}

export class Layout {
  readonly fields: Field[] = [];
  #length = 0;

  /** A field of no bits is absent. */
  append(name: string, bits: number, repetition?: number): void {
    if (bits > 0) {
      this.fields.push({ name, repetition, offset: this.#length, bits });
      this.#length += bytesFor(bits);
    }
  }

  /** Whether the signature has just this length, and no padding bit set. */
  fits(signature: Uint8Array): boolean {
    const isClean = (field: Field) => !hasPadding(read(signature, field), field.bits);
    return signature.length === this.#length && this.fields.every(isClean);
  }

  values(signature: Uint8Array, name: string): Uint8Array[] {
    return this.fields
      .filter((field) => field.name === name)
      .map((field) => read(signature, field));
  }

  /** One repetition's values, by name. */
  record(signature: Uint8Array, repetition: number): Record<string, Uint8Array> {
    const fields = this.fields.filter((field) => field.repetition === repetition);
    return Object.fromEntries(fields.map((field) => [field.name, read(signature, field)]));
  }
}
