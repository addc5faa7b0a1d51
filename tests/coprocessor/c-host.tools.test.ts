/** The C host under the sanitizers. c-host.c also checks each of its reads and writes. */

import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { keygen, sign, verify } from 'picnic-pq';
import { sourcesOf } from '../../scripts/c/core.ts';
import { compileNative } from '../../scripts/c/native.ts';
import { TOOLS } from '../../scripts/c/toolchain.ts';
import { buildSimulator, Simulator } from '../../scripts/vhdl/simulator.ts';
import { SANITIZER_FLAGS, TOOLCHAIN } from '../hardening/programs.ts';
import { flipBit } from '../model/bytes.ts';
import { sampleBytes } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { serveOverFifos } from './support/fifos.ts';
import { BUILD_MILLISECONDS, SIMULATOR_TOOLS } from './support/tools.ts';

const PROGRAM = resolve('build/tests/c-host');
const PORTS = ['pdi', 'sdi', 'pdo'];
const ORIGINS = ['none', 'loaded', 'generated'];
const WORD_BYTES = 16;
const MAX_MESSAGE_BYTES = 16_384;

const STATUS_NAMES = Object.fromEntries(
  [...fs.readFileSync('core/c/include/picnic.h', 'utf8').matchAll(/PICNIC_(\w+) = (0|-\d+),/g)].map(
    ([, name, code]) => [code, name],
  ),
);

/** A step of c-host.c, and the status that it must give. */
type Step = [status: string | undefined, name: string, ...values: (Uint8Array | number)[]];

function parseLine(line: string) {
  const [code, origin, hex] = line.split(' ');
  const bytes = Uint8Array.from(Buffer.from(hex, 'hex'));
  return { status: STATUS_NAMES[code], origin: ORIGINS[Number(origin)], bytes };
}

const toArgument = (value: string | number | Uint8Array): string =>
  typeof value === 'object' ? Buffer.from(value).toString('hex') : `${value}`;

describeWith(TOOLCHAIN, 'the C host', () => {
  const { secretKey, publicKey } = keygen('picnic-L1-FS');
  const message = sampleBytes('message', 61);
  let folder: string;

  /** Runs one connection, checks every status, and gives the steps' results. */
  async function connect(
    steps: Step[],
    { paths = PORTS, env = {}, opens = 'OK', closes = 'OK' } = {},
  ) {
    const args = [...paths, ...steps.flatMap(([, ...step]) => step.map(toArgument))];
    const options = { cwd: folder, env: { ...process.env, ...env }, timeout: 100_000 };
    const { error, stdout, stderr } = await new Promise((done) =>
      execFile(PROGRAM, args, options, (error, stdout, stderr) => done({ error, stdout, stderr })),
    );
    const dies = steps.some(([, name]) => name === 'die-after');
    expect([stderr, error?.signal ?? error?.code]).toEqual(['', dies ? 'SIGKILL' : undefined]);
    const results = stdout.split('\n').slice(0, -1).map(parseLine);
    const expected = [opens, ...steps.map(([status]) => status), dies ? undefined : closes];
    expect(results.map(({ status }) => status)).toEqual(expected.filter(Boolean));
    return results.slice(1);
  }

  beforeAll(() => {
    compileNative({
      compiler: TOOLS.clang,
      arch: process.arch,
      sources: ['tests/coprocessor/c-host.c', ...sourcesOf('library', 'coprocessor')],
      flags: SANITIZER_FLAGS,
      linkFlags: ['read', 'write', 'poll', 'clock_gettime'].map((name) => `-Wl,--wrap=${name}`),
      output: PROGRAM,
    });
  }, BUILD_MILLISECONDS);

  beforeEach(() => {
    folder = fs.mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  });
  afterEach(() => fs.rmSync(folder, { recursive: true }));

  describe('with no device behind its FIFOs', () => {
    const hold = (port: string) => fs.openSync(join(folder, port), fs.constants.O_RDWR);

    beforeEach(() => {
      execFileSync('mkfifo', PORTS, { cwd: folder });
    });

    test('creates no file that is missing, and refuses the NULL that it gives', async () => {
      const steps: Step[] = [
        ['INVALID_ARGUMENT', 'load', secretKey],
        ['INVALID_ARGUMENT', 'generate'],
        ['INVALID_ARGUMENT', 'key'],
        ['INVALID_ARGUMENT', 'sign', message],
        ['INVALID_ARGUMENT', 'verify', message, message, publicKey],
        ['INVALID_ARGUMENT', 'erase'],
      ];
      await connect(steps, { paths: PORTS.with(1, 'typo'), opens: 'CANNOT_OPEN' });
      expect(fs.readdirSync(folder).sort()).toEqual(PORTS.toSorted());
    });

    test.each(PORTS)('refuses a regular file as %s, and leaves it alone', async (port) => {
      fs.writeFileSync(join(folder, 'notes'), 'Keep this');
      await connect([], { paths: PORTS.with(PORTS.indexOf(port), 'notes'), opens: 'NOT_A_DEVICE' });
      expect(fs.readFileSync(join(folder, 'notes'), 'utf8')).toBe('Keep this');
    });

    test('refuses to send secrets over a public port', () =>
      connect([], { paths: ['pdi', './pdi', 'pdo'], opens: 'NOT_A_DEVICE' }));

    test.each([
      ['opens', []],
      ['reads', PORTS],
    ])('gives up if nobody %s them', async (_, held) => {
      const descriptors = held.map(hold);
      await connect([], { env: { HASTY: '1' }, opens: 'DEVICE_SILENT' });
      descriptors.forEach(fs.closeSync);
    });

    test('outlives a reader that goes away', async () => {
      // Its transfers are short, so the host is still writing when the reader goes.
      const reader = new Socket({ fd: hold('pdi'), writable: false });
      const gone = once(reader, 'data').then(() => reader.destroy());
      await connect([], {
        paths: PORTS.with(1, '-'),
        env: { CHOPPY: '1' },
        opens: 'DEVICE_FAILED',
      });
      await gone;
    });

    test('gives up after a mebibyte of leftovers', async () => {
      const input = new Socket({ fd: hold('pdi'), writable: false }).resume();
      const output = new Socket({ fd: hold('pdo'), readable: false });
      output.write(Buffer.alloc(2 ** 20 + WORD_BYTES, 0xe0));
      await connect([], { paths: PORTS.with(1, '-'), opens: 'DEVICE_FAILED' });
      input.destroy();
      output.destroy();
    });
  });

  describeWith(SIMULATOR_TOOLS, 'with the simulator', () => {
    let program: string;
    let server: { stop(): Promise<void> };
    let alter: (packet: Buffer) => Buffer;

    beforeAll(() => {
      program = buildSimulator({ level: 1, can: 'both' });
    }, BUILD_MILLISECONDS);
    beforeEach(() => {
      alter = (packet) => packet;
      server = serveOverFifos(new Simulator(program), folder, { alter: (packet) => alter(packet) });
    });
    afterEach(() => server.stop());

    const isSignature = (packet: Buffer) => packet[0] >> 4 === 2;
    const isPublicKey = (packet: Buffer) => packet[0] >> 4 === 5;
    const changeByte = (packet: Buffer, at: number) =>
      Buffer.from(packet.with(at, packet.at(at) ^ 1));

    test.each([
      ['whole', {}],
      ['short and interrupted', { CHOPPY: '1' }],
    ])('signs and verifies in %s transfers, and erases its key on closing', async (_, env) => {
      const longest = sampleBytes('longest', MAX_MESSAGE_BYTES);
      const signature = sign(message, secretKey);
      const [, key, first, second] = await connect(
        [
          ['OK', 'load', secretKey],
          ['OK', 'key'],
          ['OK', 'sign', longest],
          ['OK', 'sign', longest],
          ['OK', 'verify', signature, message, publicKey],
          ['INVALID_SIGNATURE', 'verify', signature, new Uint8Array(), publicKey],
          ['INVALID_SIGNATURE', 'verify', new Uint8Array(), message, publicKey],
          ['INVALID_SIGNATURE', 'verify', new Uint8Array(50_000), message, publicKey],
        ],
        { env },
      );
      expect(key).toMatchObject({ origin: 'loaded', bytes: Uint8Array.from(publicKey) });
      expect([first, second].map(({ bytes }) => verify(bytes, longest, publicKey))).toEqual([
        true,
        true,
      ]);
      expect(Buffer.compare(first.bytes, second.bytes)).not.toBe(0);
      const [gone] = await connect([
        ['NO_KEY', 'key'],
        ['NO_KEY', 'sign', message],
      ]);
      expect(gone).toMatchObject({ origin: 'none', bytes: new Uint8Array() });
    });

    test('refuses bad arguments before it sends anything', async () => {
      const other = keygen('picnic-L5-FS');
      const tooLong = new Uint8Array(MAX_MESSAGE_BYTES + 1);
      alter = jest.fn(alter);
      await connect([
        ['UNSUPPORTED', 'load', other.secretKey],
        ['MALFORMED_KEY', 'load', publicKey],
        ['KEY_MISMATCH', 'load', flipBit(secretKey, 8)],
        ['MESSAGE_TOO_LONG', 'sign', tooLong],
        ['MESSAGE_TOO_LONG', 'verify', message, tooLong, publicKey],
        ['UNSUPPORTED', 'verify', message, message, other.publicKey],
        ['MALFORMED_KEY', 'verify', message, message, secretKey],
      ]);
      const needingSdi: Step[] = [
        ['INVALID_ARGUMENT', 'load', secretKey],
        ['INVALID_ARGUMENT', 'generate'],
        ['INVALID_ARGUMENT', 'sign', message],
      ];
      await connect(needingSdi, { paths: PORTS.with(1, '-') });
      expect(alter).toHaveBeenCalledTimes(2);
    });

    test('keeps a generated key for later connections, until it is erased', async () => {
      const [, replaced, made] = await connect([
        ['OK', 'load', secretKey],
        ['OK', 'generate'],
        ['OK', 'generate'],
      ]);
      expect(made.bytes).not.toEqual(replaced.bytes);
      const [signature, , , key] = await connect([
        ['OK', 'sign', message],
        ['KEY_IN_THE_WAY', 'load', secretKey],
        ['KEY_IN_THE_WAY', 'generate'],
        ['OK', 'key'],
        ['OK', 'erase'],
        ['OK', 'load', secretKey],
      ]);
      expect(key).toMatchObject({ origin: 'generated', bytes: made.bytes });
      expect(verify(signature.bytes, message, made.bytes)).toBe(true);
    });

    // The request has six words, and its entropy three.
    test.each([
      ['in a request', 3],
      ['before the entropy', 6],
      ['before the answer', 9],
      ['in the answer', 100],
    ])('takes over from a host that was killed %s', async (_, words) => {
      const [made] = await connect([
        ['OK', 'generate'],
        [undefined, 'die-after', WORD_BYTES * words],
        [undefined, 'sign', message],
      ]);
      const [signature] = await connect([['OK', 'sign', message]]);
      expect(verify(signature.bytes, message, made.bytes)).toBe(true);
    });

    test('withholds a wrong signature, and then only erases', async () => {
      alter = (packet) => (isSignature(packet) ? changeByte(packet, 1000) : packet);
      await connect([
        ['OK', 'load', secretKey],
        ['SIGNATURE_WITHHELD', 'sign', message],
        ['SIGNATURE_WITHHELD', 'load', secretKey],
        ['SIGNATURE_WITHHELD', 'generate'],
        ['SIGNATURE_WITHHELD', 'key'],
        ['SIGNATURE_WITHHELD', 'verify', message, message, publicKey],
      ]);
      await connect([['NO_KEY', 'key']]);
    });

    test('distrusts a device that shows another key than it was given, and erases it', async () => {
      alter = (packet) => (isPublicKey(packet) ? changeByte(packet, 20) : packet);
      await connect([['DEVICE_FAILED', 'load', secretKey]]);
      await connect([['NO_KEY', 'key']]);
    });

    test('fails at an answer with another tag, and says that the key may remain', async () => {
      alter = (packet) => (isSignature(packet) ? changeByte(packet, -8) : packet);
      const steps: Step[] = [
        ['OK', 'load', secretKey],
        ['DEVICE_FAILED', 'sign', message],
        ['DEVICE_FAILED', 'erase'],
      ];
      await connect(steps, { closes: 'DEVICE_FAILED' });
    });
  });
});
