/** Reads packets from `pdo`, however the stream cuts them into chunks. */

import { allocate, type FreshBytes, join, toBytes } from '../arguments/bytes.ts';
import {
  type Description,
  PUBLIC_WORD_BYTES,
  paddedLength,
  REASONS,
  type Reason,
  readDescription,
  readHead,
  readTag,
  SEGMENT,
  STATUS,
} from './protocol.ts';

/** That of `picnic-L5-FS`. */
const LONGEST_SIGNATURE = 132_856;

/** Far more than the buffers between a device and its host hold. */
const MAX_LEFTOVER_BYTES = 2 ** 20;

export interface Response {
  readonly tag: number;
  readonly reason: Reason;
  readonly description: Description;
  /** A signature or a public key. Empty if there was none. */
  readonly data: FreshBytes;
}

type ReadChunk = () => Promise<{ done: boolean; value?: unknown }>;

function readStatus(word: Uint8Array, data: FreshBytes): Response | undefined {
  const { code, second } = readHead(word);
  const reason = REASONS[second];
  if (reason && code === (reason === 'none' ? STATUS.success : STATUS.failure)) {
    return { tag: readTag(word), reason, description: readDescription(word), data };
  }
  return undefined;
}

export class ResponseReader {
  readonly #readChunk: ReadChunk;
  #unread: Uint8Array = new Uint8Array();

  constructor(readChunk: ReadChunk) {
    this.#readChunk = readChunk;
  }

  async next(): Promise<Response> {
    let data = allocate(0);
    for (;;) {
      const word = await this.#take(PUBLIC_WORD_BYTES);
      const response = readStatus(word, data);
      if (response) {
        return response;
      }
      const { code, length } = readHead(word);
      const isData = code === SEGMENT.signature || code === SEGMENT.publicKey;
      if (!isData || length === 0 || data.length + length > LONGEST_SIGNATURE) {
        throw new Error('Its answer is not in the protocol.');
      }
      const padded = await this.#take(paddedLength(length));
      data = join([data, padded.subarray(0, length)]);
    }
  }

  /** Skips what an earlier host left unread, which may begin in the middle of a signature. */
  async skipToStatus(tag: number): Promise<Response> {
    for (let skipped = 0; skipped <= MAX_LEFTOVER_BYTES; skipped += PUBLIC_WORD_BYTES) {
      const response = readStatus(await this.#take(PUBLIC_WORD_BYTES), allocate(0));
      if (response?.tag === tag) {
        return response;
      }
    }
    throw new Error('It never answers the request that was made.');
  }

  async #take(length: number): Promise<Uint8Array> {
    const bytes = allocate(length);
    for (let filled = 0; filled < length; ) {
      if (this.#unread.length === 0) {
        const { done, value } = await this.#readChunk();
        if (done) {
          throw new Error('pdo has ended.');
        }
        this.#unread = toBytes(value, 'A chunk of pdo');
      }
      const part = this.#unread.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#unread = this.#unread.subarray(part.length);
    }
    return bytes;
  }
}
