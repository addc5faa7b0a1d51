/** Instructions, segments and statuses, as core/vhdl/protocol/protocol.vhd has them. */

import { allocate, type FreshBytes } from '../arguments/bytes.ts';

export const PUBLIC_WORD_BYTES = 16;
const SECRET_WORD_BYTES = 8;
const MAX_SEGMENT_BYTES = 65_520;
const TAG_OFFSET = 8;
const SECRET_TAG_OFFSET = 4;

/** Enough to fill the longest segment that a header can announce, end its packet, and abandon it. */
const IDLE_WORDS = 4098;

export const OPCODE = {
  describe: 1,
  sign: 2,
  verify: 3,
  loadKey: 4,
  erase: 5,
  signHedged: 6,
  generateKey: 7,
  publicKey: 8,
};
export const SEGMENT = { message: 1, signature: 2, entropy: 3, publicKey: 5, secretKey: 6 };
export const FLAGS = { none: 0, last: 0b0001, endOfType: 0b0010, endOfAll: 0b0111 };
export const STATUS = { success: 0b1110, failure: 0b1111 };

/** By their codes. */
export const REASONS = [
  'none',
  'malformed packet',
  'unsupported instruction',
  'no key',
  'bad key',
  'message too long',
  'invalid signature',
] as const;

export type Reason = (typeof REASONS)[number];

/** Where the key on the device came from, by its code. */
const HELD_KEYS = ['none', 'loaded', 'generated'] as const;

export type HeldKey = (typeof HELD_KEYS)[number];

/** A segment's type, and its data. */
export type Field = readonly [type: number, data: Uint8Array];

/** The first four bytes of an instruction, a header or a status. */
export interface Head {
  readonly code: number;
  readonly flags: number;
  /** In a status, the reason. */
  readonly second: number;
  readonly length: number;
}

/** What every status tells. */
export interface Description {
  readonly setId: number;
  readonly canSign: boolean;
  readonly canVerify: boolean;
  readonly canGenerate: boolean;
  readonly maxMessageBytes: number;
  readonly heldKey: HeldKey | undefined;
}

export function paddedLength(length: number, wordBytes = PUBLIC_WORD_BYTES): number {
  return wordBytes * Math.ceil(length / wordBytes);
}

function headOf(code: number, flags: number, length: number): Uint8Array {
  return Uint8Array.of((code << 4) | flags, 0, length >> 8, length);
}

function* segmentsOf(fields: readonly Field[]): Generator<Uint8Array> {
  for (const [index, [type, data]] of fields.entries()) {
    const endFlags = index === fields.length - 1 ? FLAGS.endOfAll : FLAGS.endOfType;
    let rest = data;
    do {
      const segment = rest.subarray(0, MAX_SEGMENT_BYTES);
      rest = rest.subarray(segment.length);
      yield headOf(type, rest.length === 0 ? endFlags : FLAGS.none, segment.length);
      yield segment;
    } while (rest.length > 0);
  }
}

/** Each part starts a word of its own, and the whole fits a DMA channel of 128 bits. */
function toWords(parts: Uint8Array[], wordBytes: number): FreshBytes {
  const sizes = parts.map(({ length }) => paddedLength(length, wordBytes));
  const words = allocate(paddedLength(sizes.reduce((sum, size) => sum + size, 0)));
  let at = 0;
  for (const part of parts) {
    words.set(part, at);
    at += paddedLength(part.length, wordBytes);
  }
  return words;
}

export function publicPacket(opcode: number, ...fields: Field[]): FreshBytes {
  const instruction = headOf(opcode, fields.length === 0 ? FLAGS.last : FLAGS.none, 0);
  return toWords([instruction, ...segmentsOf(fields)], PUBLIC_WORD_BYTES);
}

/** The caller wipes it. */
export function secretPacket(field: Field): FreshBytes {
  return toWords([...segmentsOf([field])], SECRET_WORD_BYTES);
}

/** Ends whatever a host that died had begun. */
export const idleWords = (): FreshBytes => allocate(IDLE_WORDS * PUBLIC_WORD_BYTES);

const viewOf = (word: Uint8Array): DataView => new DataView(word.buffer, word.byteOffset);

/** A status repeats the tag of the instruction that it answers. */
export const readTag = (word: Uint8Array): number => viewOf(word).getUint32(TAG_OFFSET);

/** The device drops all on `sdi` until it finds the instruction's tag. */
export function writeTag(tag: number, request: Uint8Array, secret?: Uint8Array): void {
  viewOf(request).setUint32(TAG_OFFSET, tag);
  if (secret) {
    viewOf(secret).setUint32(SECRET_TAG_OFFSET, tag);
  }
}

export function readHead(word: Uint8Array): Head {
  const view = viewOf(word);
  const first = view.getUint8(0);
  return {
    code: first >> 4,
    flags: first & 15,
    second: view.getUint8(1),
    length: view.getUint16(2),
  };
}

export function readDescription(status: Uint8Array): Description {
  const view = viewOf(status);
  return {
    setId: view.getUint8(2),
    canSign: (view.getUint8(3) & 1) !== 0,
    canVerify: (view.getUint8(3) & 2) !== 0,
    canGenerate: (view.getUint8(3) & 4) !== 0,
    maxMessageBytes: view.getUint16(4),
    heldKey: HELD_KEYS[view.getUint8(6)],
  };
}
