import type { MessageParts } from '../engine.ts';

/** Hands out a message one window at a time, so that the module's memory does not grow with it. */
export class MessageReader {
  readonly #parts: MessageParts;
  #position = 0;

  constructor(parts: MessageParts) {
    this.#parts = parts;
  }

  rewind(): void {
    this.#position = 0;
  }

  /** Copies the next bytes into `window` and says how many there were: 0 at the end. */
  readInto(window: Uint8Array): number {
    let bytesToSkip = this.#position;
    let length = 0;
    for (const part of this.#parts) {
      const chunk = part.subarray(bytesToSkip, bytesToSkip + window.length - length);
      window.set(chunk, length);
      length += chunk.length;
      bytesToSkip = Math.max(0, bytesToSkip - part.length);
    }
    this.#position += length;
    return length;
  }
}
