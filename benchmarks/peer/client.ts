/** The Rust crate `picnic-bindings` as a child process. src/main.rs describes the protocol. */

import { type CrateProcess, startCrate } from '../crate-process.ts';

/** Arguments come in the order of the package's own functions. */
export class Peer {
  readonly #crate: CrateProcess;

  static async start(): Promise<Peer> {
    return new Peer(await startCrate(new URL('.', import.meta.url), 'picnic-peer'));
  }

  private constructor(crate: CrateProcess) {
    this.#crate = crate;
  }

  /** The crate signs deterministically. */
  async sign(message: Uint8Array, secretKey: Uint8Array): Promise<Uint8Array> {
    const signature = await this.#crate.request('sign', [secretKey, message]);
    return new Uint8Array(Buffer.from(signature, 'hex'));
  }

  async verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
  ): Promise<boolean> {
    return (await this.#crate.request('verify', [publicKey, message, signature])) === 'true';
  }

  /** Milliseconds for `count` signatures. */
  timeSign(count: number, message: Uint8Array, secretKey: Uint8Array): Promise<number> {
    return this.#crate.time(`time-sign ${count}`, [secretKey, message]);
  }

  /** Milliseconds for `count` verifications. Rejects unless the signature is valid. */
  timeVerify(
    count: number,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
  ): Promise<number> {
    return this.#crate.time(`time-verify ${count}`, [publicKey, message, signature]);
  }

  close(): void {
    this.#crate.close();
  }
}
