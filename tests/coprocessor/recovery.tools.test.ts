/** Wherever a host dies, the next one gets a working device. */

import fc from 'fast-check';
import { keygen, sign, verify } from 'picnic-pq';
import { type Coprocessor, connect } from 'picnic-pq/coprocessor';
import { buildSimulator } from '../../scripts/vhdl/simulator.ts';
import { idleWords, writeTag } from '../../ts/src/coprocessor/protocol.ts';
import { concat } from '../model/bytes.ts';
import { expectRejection, sampleBytes } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { Device, REQUESTS } from './support/device.ts';
import { BUILD_MILLISECONDS, IS_THOROUGH, SIMULATOR_TOOLS } from './support/tools.ts';

const keysOf = (label: string) => keygen('picnic-L1-FS', { seed: sampleBytes(label, 32) });
const old = keysOf('old');
const fresh = keysOf('new');
const message = sampleBytes('message', 20);
const entropy = sampleBytes('entropy', 32);
const signature = sign(message, old.secretKey, { extraEntropy: false });
const EMPTY = new Uint8Array();

/** Each kind, and how many words its answer has. */
const KINDS = {
  describe: [REQUESTS.describe(), 1],
  erase: [REQUESTS.erase(), 1],
  load: [REQUESTS.load(old.secretKey), 1],
  generate: [REQUESTS.generate(entropy), 1],
  'public key': [REQUESTS.publicKey(), 5],
  sign: [REQUESTS.sign(message), 2 + Math.ceil(signature.length / 16)],
  'sign hedged': [REQUESTS.sign(message, entropy), 2000],
  'verify, cut to four words': [
    REQUESTS.verify(signature.subarray(0, 64), message, old.publicKey),
    1,
  ],
  verify: [REQUESTS.verify(signature, message, old.publicKey), 1],
  "a new host's beginning": [[concat(idleWords(), REQUESTS.describe()[0])], 1],
};

/** Every count up to `total`, or the ends of a long run and a seeded sample of the rest. */
function counts(total: number, longestWhole = 16): number[] {
  const every = Array.from({ length: total + 1 }, (_, count) => count);
  if (total <= longestWhole) {
    return every;
  }
  const sampled = fc.sample(fc.nat(total), { seed: total, numRuns: IS_THOROUGH ? 40 : 1 });
  return [...every.slice(0, 3), ...sampled, ...every.slice(-2)];
}

/** Words sent on pdi, lanes sent on sdi, and words read from pdo. */
function deaths([pdi, sdi = EMPTY], answerWords: number): number[][] {
  const [words, lanes] = [pdi.length / 16, sdi.length / 8];
  const onPdi = counts(words, IS_THOROUGH ? 2500 : 16).flatMap((sent) =>
    [...new Set([0, lanes])].map((at) => [sent, at, 0]),
  );
  const onSdi = counts(lanes).map((sent) => [words, sent, 0]);
  const onPdo = counts(answerWords).map((read) => [words, lanes, read]);
  return [...new Map([...onPdi, ...onSdi, ...onPdo].map((each) => [`${each}`, each])).values()];
}

describeWith(SIMULATOR_TOOLS, 'after a host of the coprocessor dies', () => {
  let device: Device;
  beforeAll(() => {
    device = new Device(buildSimulator({ level: 1, can: 'both' }), 11);
  }, BUILD_MILLISECONDS);
  afterAll(() => device.stop());
  beforeEach(async () => {
    const host = newHost();
    await host.erase();
    await host.load(old.secretKey);
  });

  function newHost(): Coprocessor {
    // Unlike the simulator's own pdi, this one does not stop it on closing.
    const pdi = new WritableStream({ write: (chunk) => device.send('pdi', chunk) });
    return connect({ ...device.ports(), pdi });
  }

  let tag = 0;
  function die([pdi, sdi = EMPTY], [words, lanes, read]: number[]): void {
    const [request, secret] = [pdi.slice(), sdi.slice()];
    const instruction = request[0] === 0 ? request.subarray(-16) : request;
    writeTag(++tag, instruction, secret.length > 0 ? secret : undefined);
    device.killReaderAfter(read);
    device.send('pdi', request.subarray(0, 16 * words));
    device.send('sdi', secret.subarray(0, 8 * lanes));
    device.replaceReader();
  }

  test.each(Object.entries(KINDS))(
    'at any word of %s, the next one erases, loads a key and signs',
    async (_, [request, answerWords]) => {
      for (const death of deaths(request, answerWords)) {
        die(request, death);
        const host = newHost();
        await host.erase();
        expect([death, await host.getSigner()]).toEqual([death, undefined]);
        const signer = await host.load(fresh.secretKey);
        const isValid = verify(await signer.sign(message), message, fresh.publicKey);
        expect([death, isValid]).toEqual([death, true]);
      }
    },
    BUILD_MILLISECONDS,
  );

  test('with a key still queued on sdi, the next one loads its own', async () => {
    die(REQUESTS.load(old.secretKey), [0, 8, 0]);
    const signer = await newHost().load(fresh.secretKey);
    expect(verify(await signer.sign(message), message, fresh.publicKey)).toBe(true);
  });

  test('before its entropy, a host without sdi can still erase', async () => {
    die(REQUESTS.sign(message, entropy), [4, 0, 0]);
    const { pdi, pdo } = device.ports();
    await connect({ pdi, pdo }).erase();
    expect(await newHost().getSigner()).toBeUndefined();
  });

  test('having written its entropy to pdi, the next one finds the key', async () => {
    for (let first = 0; first < 256; first += 17) {
      const stray = REQUESTS.sign(message, entropy.with(8, first).with(24, first));
      die([concat(...stray)], [7, 0, 0]);
      expect((await newHost().getSigner()).publicKey).toEqual(old.publicKey);
    }
  });

  test('within the longest segment that there can be, the next one finds the key', async () => {
    const [request] = REQUESTS.sign(message);
    die([request.with(16, 0x10).with(18, 0xff).with(19, 0xff)], [2, 0, 0]);
    expect((await newHost().getSigner()).publicKey).toEqual(old.publicKey);
  });

  test('the next one can write all its idle words before it reads', async () => {
    device.killReaderAfter(100);
    device.send('pdi', REQUESTS.sign(message)[0]);
    device.send('pdi', concat(idleWords(), REQUESTS.describe()[0]));
    device.replaceReader();
    // Only what lay in the register slice is left of the signature.
    expect((await device.receive()).bytes).toHaveLength(3 * 16);
  });

  test('its generated key serves the next one, which replaces it only after erasing', async () => {
    const first = newHost();
    const { publicKey } = await first.generateKey();
    await first.close();
    die(REQUESTS.sign(message, entropy), [3, 2, 0]);

    const host = newHost();
    await expectRejection(() => host.generateKey(), 'ERR_KEY_EXISTS', /no copy/);
    await expectRejection(() => host.load(fresh.secretKey), 'ERR_KEY_EXISTS');
    const signer = await host.getSigner();
    expect(verify(await signer.sign(message), message, publicKey)).toBe(true);
    await host.erase();
    expect((await host.generateKey()).publicKey).not.toEqual(publicKey);
  });

  test("an idle connection does not replace the next one's generated key", async () => {
    const idle = newHost();
    await idle.generateKey();
    const next = newHost();
    await next.erase();
    await next.generateKey();
    await expectRejection(() => idle.load(old.secretKey), 'ERR_KEY_EXISTS');
  });

  test("closing an idle connection spares the next one's generated key", async () => {
    const idle = newHost();
    await idle.load(old.secretKey);
    const { publicKey } = await newHost().generateKey();
    await idle.close();
    expect((await newHost().getSigner()).publicKey).toEqual(publicKey);
  });

  test('while the generator was silent, the next one finds no key', async () => {
    device.setRandomness(sampleBytes('too little', 24));
    die(REQUESTS.generate(entropy), [1, 6, 0]);
    const host = newHost();
    expect(await host.getSigner()).toBeUndefined();
    const signer = await host.load(fresh.secretKey);
    expect(verify(await signer.sign(message), message, fresh.publicKey)).toBe(true);
  });
});
