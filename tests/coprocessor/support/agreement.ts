/** What a device that signs and verifies must do, at either level. */

import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { keygen, parameterSets, sign, verify } from 'picnic-pq';
import { buildSimulator } from '../../../scripts/vhdl/simulator.ts';
import { digestOf } from '../../core/support/inputs.ts';
import { readKnownAnswer } from '../../core/support/known-answers.ts';
import { concat, flipBit } from '../../model/bytes.ts';
import { fieldsOf } from '../../model/index.ts';
import { sampleBytes } from '../../support/helpers.ts';
import { describeWithVectors } from '../../support/vectors.ts';
import { Device, REQUESTS } from './device.ts';
import { BUILD_MILLISECONDS, IS_THOROUGH } from './tools.ts';

const MAX_MESSAGE_BYTES = 16_384;

/** Lengths that end the seeds' hash, or the challenge's, just before, at and after a block's end. */
function edgeLengths(level: number): number[] {
  const [block, rate, repetitions] = level === 1 ? [16, 168, 219] : [32, 136, 438];
  const besideMessage = [3 * block + 2, 1 + 9 * block * repetitions + 2 * block + 32];
  return besideMessage.flatMap((bytes) =>
    [-1, 0, 1].map((more) => 2 * rate - (bytes % rate) + more),
  );
}

/** One of each kind that section 6 of the format refuses, and a changed bit in each kind of field. */
function damagedForms(signature: Uint8Array, publicKey: Uint8Array): Record<string, Uint8Array> {
  const forms = {
    empty: new Uint8Array(),
    'a byte short': signature.subarray(0, -1),
    'a word short': signature.subarray(0, -16),
    'a byte long': concat(signature, new Uint8Array(1)),
    'a word long': concat(signature, new Uint8Array(16)),
    twice: concat(signature, signature),
    'a challenge of 3': signature.with(0, signature[0] | 0xc0),
  };
  // Later fields of a kind replace earlier ones, so these are all in the last records.
  for (const { name, offset, bits } of fieldsOf(signature, publicKey)) {
    const changeAt = (bit: number) => () => flipBit(signature, 8 * offset + bit);
    forms[`a changed ${name}`] = changeAt(bits - 1);
    for (let bit = bits; bit % 8 !== 0; bit++) {
      forms[`padding bit ${bit % 8} of ${name}`] = changeAt(bit);
    }
  }
  const made = Object.entries(forms).map(([name, form]) => [name, form.call?.() ?? form]);
  return Object.fromEntries(made);
}

export function testAgreement(level: 1 | 5, maxCycles: number): void {
  const set = `picnic-L${level}-FS`;
  const keysOf = (label: string) => keygen(set, { seed: sampleBytes(label, 32) });
  const entropyOf = (label: string) => sampleBytes(label, parameterSets[set].lengths.publicKey - 1);
  const { secretKey, publicKey } = keysOf('key');
  const message = sampleBytes('message', 64);
  const signature = sign(message, secretKey, { extraEntropy: false });

  let program: string;
  const running: Device[] = [];
  function start(stallSeed = 0): Device {
    running.push(new Device(program, stallSeed));
    return running.at(-1);
  }

  beforeAll(() => {
    program = buildSimulator({ level, can: 'both' });
  }, BUILD_MILLISECONDS);
  afterEach(() => Promise.all(running.splice(0).map((device) => device.stop())));

  describeWithVectors('with the known answer', () => {
    test('signs it byte for byte, and verifies it', async () => {
      const known = readKnownAnswer(set);
      const device = start();
      await device.ask(REQUESTS.load(known.secretKey));
      const made = await device.ask(REQUESTS.sign(known.message));
      expect(digestOf(made.data)).toBe(digestOf(known.signature));
      const request = REQUESTS.verify(known.signature, known.message, known.publicKey);
      expect(await device.reasonFor(request)).toBe('none');
    });
  });

  const randomLengths = [...sampleBytes('lengths', IS_THOROUGH ? 24 : 1)].map((byte) => 3 * byte);
  const edges = level === 1 || IS_THOROUGH ? edgeLengths(level) : [];
  test.each(
    [0, MAX_MESSAGE_BYTES, ...edges, ...randomLengths].map((length, at) => [length, at + 1]),
  )('agrees with the C core on %i bytes, under the stalls of seed %i', async (length, seed) => {
    const device = start(seed);
    const keys = keysOf(`key ${seed}`);
    const text = sampleBytes(`message ${seed}`, length);
    // The edges are those of a hash without entropy.
    const entropy = edges.includes(length) ? undefined : entropyOf(`entropy ${seed}`);
    await device.ask(REQUESTS.load(keys.secretKey));
    // Another key's signature in between must leave this key as it was.
    expect(await device.reasonFor(REQUESTS.verify(signature, message, publicKey))).toBe('none');

    const expected = sign(text, keys.secretKey, { extraEntropy: entropy ?? false });
    const made = await device.ask(REQUESTS.sign(text, entropy));
    expect(digestOf(made.data)).toBe(digestOf(expected));
    expect(await device.reasonFor(REQUESTS.verify(expected, text, keys.publicKey))).toBe('none');
  });

  test("generates the key that is the hash of the host's entropy and the generator's", async () => {
    const device = start(3);
    const size = (publicKey.length - 1) / 2;
    for (const [host, generator] of ['aa', 'ab', 'ba']) {
      const random = sampleBytes(`generator ${generator}`, 4 * size);
      device.setRandomness(random);
      expect(await device.ask(REQUESTS.generate(entropyOf(host)))).toMatchObject({
        reason: 'none',
        description: { heldKey: 'generated' },
      });
      const drawn = createHash(level === 1 ? 'shake128' : 'shake256', { outputLength: 2 * size })
        .update(concat(entropyOf(host), random))
        .digest();
      const { data: shown } = await device.ask(REQUESTS.publicKey());
      expect(digestOf(shown.subarray(1 + size))).toBe(digestOf(drawn.subarray(size)));

      // `sign` refuses a key whose C is not the encryption of its p.
      const whole = concat(shown.subarray(0, 1), drawn.subarray(0, size), shown.subarray(1));
      const made = await device.ask(REQUESTS.sign(message));
      expect(digestOf(made.data)).toBe(digestOf(sign(message, whole, { extraEntropy: false })));
    }
  });

  test('refuses each kind of damage that the C core refuses', async () => {
    const device = start(1);
    const forms = Object.entries(damagedForms(signature, publicKey));
    const cases = [
      ...forms.map(([name, damaged]) => [name, damaged, message, publicKey]),
      ['another message', signature, flipBit(message, 0), publicKey],
      ['another C', signature, message, flipBit(publicKey, 8)],
      ['another p', signature, message, flipBit(publicKey, 8 * publicKey.length - 1)],
    ];
    expect(forms.filter(([name]) => name.startsWith('padding'))).toHaveLength(level === 1 ? 2 : 8);
    for (const [name, ...claim] of cases) {
      const verdicts = [verify(...claim), await device.reasonFor(REQUESTS.verify(...claim))];
      expect([name, ...verdicts]).toEqual([name, false, 'invalid signature']);
    }
    expect(await device.reasonFor(REQUESTS.verify(signature, message, publicKey))).toBe('none');
  }, 300_000);

  test(`takes at most ${maxCycles} cycles, and as many for any secret`, async () => {
    const device = start();
    const counts = [];
    // Entropy leaves a lane of padding, which takes the next request a cycle to drop.
    await device.ask(REQUESTS.generate(entropyOf('first')));
    for (const label of ['a', 'b', 'c']) {
      const generated = await device.ask(REQUESTS.generate(entropyOf(label)));
      const loaded = await device.ask(REQUESTS.load(keysOf(label).secretKey));
      const signed = await device.ask(REQUESTS.sign(message, entropyOf(label)));
      expect(signed.cycles).toBeLessThanOrEqual(maxCycles);
      // What follows the first word takes as long as the signature is, which is public.
      counts.push([generated.cycles, loaded.cycles, signed.cyclesToFirstWord]);
    }
    expect(counts.slice(1)).toEqual([counts[0], counts[0]]);

    const verified = await device.ask(REQUESTS.verify(signature, message, publicKey));
    expect(verified).toMatchObject({ reason: 'none' });
    expect(verified.cycles).toBeLessThanOrEqual(maxCycles);
  });

  const ERASURES = [
    ['the instruction to erase', (device: Device) => device.ask(REQUESTS.erase())],
    ['a reset', (device: Device) => device.reset()],
    ['a key that is refused', (device: Device) => device.ask(REQUESTS.load(flipBit(secretKey, 8)))],
  ];

  /** The state of two devices, which `prepare` gives two keys, must differ only before erasing. */
  async function expectToForget(prepare, erase): Promise<void> {
    const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
    const states = [];
    for (const label of ['a', 'b']) {
      const device = start();
      const paths = ['before', 'after'].map((name) => join(folder, name));
      // The saved state has the ports too, where the generator would offer a lane.
      device.setRandomness(new Uint8Array());
      await prepare(device, label);
      device.saveState(paths[0]);
      await erase(device);
      expect(await device.reasonFor(REQUESTS.sign(new Uint8Array()))).toBe('no key');
      device.saveState(paths[1]);
      await device.ask(REQUESTS.erase());
      states.push(paths.map((path) => digestOf(readFileSync(path))));
    }
    rmSync(folder, { recursive: true });
    expect(states[0][0]).not.toBe(states[1][0]);
    expect(states[0][1]).toBe(states[1][1]);
  }

  describe.each([
    [
      'loaded',
      (device: Device, label: string) => device.ask(REQUESTS.load(keysOf(label).secretKey)),
    ],
    [
      'generated',
      (device: Device, label: string) => {
        device.setRandomness(sampleBytes(label, 2 * (publicKey.length - 1)));
        return device.ask(REQUESTS.generate(entropyOf(label)));
      },
    ],
  ])('with a key that was %s', (_, putKey) => {
    test.each(ERASURES)('after %s, no register or memory tells which it was', (_, erase) =>
      expectToForget(async (device: Device, label: string) => {
        await putKey(device, label);
        await device.ask(REQUESTS.publicKey());
        const signed = await device.ask(REQUESTS.sign(message, entropyOf(label)));
        expect(signed.reason).toBe('none');
      }, erase),
    );
  });

  test('erasing also drops a key that is queued on sdi', () =>
    expectToForget(
      (device: Device, label: string) =>
        device.send('sdi', REQUESTS.load(keysOf(label).secretKey)[1]),
      (device: Device) => device.ask(REQUESTS.erase()),
    ));
}
