/** Builds and runs the simulator. core/vhdl/simulator/simulator.cpp describes its pipes. */

import { type ChildProcessByStdio, execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { ReadableStream, WritableStream } from 'node:stream/web';
import type { Ports } from 'picnic-pq/coprocessor';
import { type Configuration, nameOf, netlistOf, TOP } from './netlist.ts';

const HARNESS = resolve('core/vhdl/simulator/simulator.cpp');

const VERILATOR_OPTIONS = [
  ...['--cc', '--exe', '--build', '--build-jobs', '0', '--savable', '--x-initial', 'unique'],
  // These are about how GHDL writes Verilog. Any other warning, such as of two drivers, is fatal.
  ...['-Wno-lint', '-Wno-style', '-Wno-COMBDLY', '-Wno-INITIALDLY', '-Wno-UNOPTFLAT'],
  ...['-MAKEFLAGS', 'OPT_FAST=-O1', '-CFLAGS', '-std=c++17', '--top-module', TOP],
];

/** Compiles the netlist with Verilator, unless it is unchanged, and gives the program's path. */
export function buildSimulator(configuration: Configuration): string {
  const netlist = netlistOf(configuration);
  const inputs = [netlist, readFileSync(HARNESS, 'utf8'), ...VERILATOR_OPTIONS].join('\n');
  const digest = createHash('sha256').update(inputs).digest('hex').slice(0, 16);
  const program = resolve(`build/vhdl/simulator-${nameOf(configuration)}-${digest}`);
  if (existsSync(program)) {
    return program;
  }
  const folder = `${program}.${process.pid}`;
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(`${folder}/netlist.v`, netlist);
    const args = [...VERILATOR_OPTIONS, '--Mdir', '.', 'netlist.v', HARNESS, '-o', 'simulator'];
    execFileSync('verilator', args, { cwd: folder, stdio: 'pipe' });
    renameSync(`${folder}/simulator`, program);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return program;
}

const HEAD_BYTES = 12;

export interface Packet {
  readonly bytes: Buffer;
  /** Both count from the first word of the request. */
  readonly cyclesToFirstWord: number;
  readonly cycles: number;
}

async function* packetsIn(output: Readable): AsyncGenerator<Packet> {
  let unread = Buffer.alloc(0);
  for await (const chunk of output) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= HEAD_BYTES && unread.length >= HEAD_BYTES + unread.readUInt32LE(0)) {
      const end = HEAD_BYTES + unread.readUInt32LE(0);
      yield {
        bytes: unread.subarray(HEAD_BYTES, end),
        cyclesToFirstWord: unread.readUInt32LE(4),
        cycles: unread.readUInt32LE(8),
      };
      unread = unread.subarray(end);
    }
  }
}

export class Simulator {
  readonly #process: ChildProcessByStdio<Writable, Readable, null>;
  readonly #closed: Promise<unknown>;
  readonly #packets: AsyncGenerator<Packet>;

  /** A seed other than 0 makes every port stall at random. */
  constructor(program: string, stallSeed = 0) {
    this.#process = spawn(program, [`${stallSeed}`], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#closed = once(this.#process, 'exit');
    this.#packets = packetsIn(this.#process.stdout);
    // `receive` reports that it has died.
    this.#process.stdin.on('error', () => {});
  }

  send(port: 'pdi' | 'sdi', bytes: Uint8Array, { withLast = false } = {}): void {
    const letter = port[0];
    this.#command(withLast ? letter.toUpperCase() : letter, bytes);
  }

  async receive(): Promise<Packet> {
    const { done, value } = await this.#packets.next();
    if (done) {
      throw new Error('The simulator has ended.');
    }
    return value;
  }

  reset(): void {
    this.#command('r', new Uint8Array());
  }

  /** All that the board's generator will give, in place of the system's randomness. */
  setRandomness(bytes: Uint8Array): void {
    this.#command('g', bytes);
  }

  /** `pdo` gives this many more words, which are lost, and then stalls until `replaceReader`. */
  killReaderAfter(words: number): void {
    const count = Buffer.alloc(4);
    count.writeUInt32LE(words);
    this.#command('k', count);
  }

  replaceReader(): void {
    this.#command('o', new Uint8Array());
  }

  /** Every register and memory. The file is whole once a later request has been answered. */
  saveState(path: string): void {
    this.#command('d', Buffer.from(path));
  }

  /** For `connect`. Closing `pdi` stops the simulator. */
  ports(): Required<Ports> {
    return {
      pdi: new WritableStream({
        write: (chunk) => this.send('pdi', chunk),
        close: () => this.stop(),
      }),
      sdi: new WritableStream({ write: (chunk) => this.send('sdi', chunk) }),
      pdo: new ReadableStream(
        { pull: async (stream) => stream.enqueue((await this.receive()).bytes) },
        { highWaterMark: 0 },
      ),
    };
  }

  async stop(): Promise<void> {
    this.#process.stdin.end();
    await this.#closed;
  }

  #command(letter: string, bytes: Uint8Array): void {
    const head = Buffer.alloc(5, letter);
    head.writeUInt32LE(bytes.length, 1);
    this.#process.stdin.write(Buffer.concat([head, bytes]));
  }
}
