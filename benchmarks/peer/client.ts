/** The Rust crate `picnic-bindings` as a child process. src/main.rs describes the protocol. */

import { type ChildProcessByStdio, execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const CRATE_DIRECTORY = fileURLToPath(new URL('.', import.meta.url));
const TARGET_DIRECTORY = join(CRATE_DIRECTORY, 'target');
const NANOSECONDS_PER_MILLISECOND = 1e6;

/** Arguments come in the order of the package's own functions. */
export class Peer {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #replies: AsyncIterator<string>;

  /** Builds the program with Cargo, which takes about a minute the first time, and starts it. */
  static async start(): Promise<Peer> {
    const build = ['build', '--release', '--locked', '--target-dir', TARGET_DIRECTORY];
    await promisify(execFile)('cargo', build, {
      cwd: CRATE_DIRECTORY,
      env: { ...process.env, CFLAGS: '-march=native' },
    });
    return new Peer(join(TARGET_DIRECTORY, 'release', 'picnic-peer'));
  }

  private constructor(program: string) {
    this.#child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#replies = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  /** The crate signs deterministically. */
  async sign(message: Uint8Array, secretKey: Uint8Array): Promise<Uint8Array> {
    const signature = await this.#request('sign', [secretKey, message]);
    return new Uint8Array(Buffer.from(signature, 'hex'));
  }

  async verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
  ): Promise<boolean> {
    return (await this.#request('verify', [publicKey, message, signature])) === 'true';
  }

  /** Milliseconds for `count` signatures, by the child's clock, so the pipe is not counted. */
  async timeSign(count: number, message: Uint8Array, secretKey: Uint8Array): Promise<number> {
    const elapsed = await this.#request(`time-sign ${count}`, [secretKey, message]);
    return Number(elapsed) / NANOSECONDS_PER_MILLISECOND;
  }

  /** Milliseconds for `count` verifications. Rejects unless the signature is valid. */
  async timeVerify(
    count: number,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
  ): Promise<number> {
    const elapsed = await this.#request(`time-verify ${count}`, [publicKey, message, signature]);
    return Number(elapsed) / NANOSECONDS_PER_MILLISECOND;
  }

  /** The child exits at the end of its input. */
  close(): void {
    this.#child.stdin.end();
  }

  async #request(command: string, operands: Uint8Array[]): Promise<string> {
    const fields = operands.map((bytes) => Buffer.from(bytes).toString('hex'));
    this.#child.stdin.write(`${command} ${fields.join(' ')}\n`);

    const reply = await this.#replies.next();
    if (reply.done) {
      throw new Error(`The peer exited during "${command}"`);
    }
    if (!reply.value.startsWith('ok ')) {
      throw new Error(`The peer answered "${command}" with "${reply.value}"`);
    }
    return reply.value.slice('ok '.length);
  }
}
