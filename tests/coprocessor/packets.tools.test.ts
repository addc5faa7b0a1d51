/** What the device makes of packets that the host would never send. */

import { keygen, sign, verify } from 'picnic-pq';
import { buildSimulator } from '../../scripts/vhdl/simulator.ts';
import { OPCODE, publicPacket, SEGMENT, secretPacket } from '../../ts/src/coprocessor/protocol.ts';
import { concat, flipBit } from '../model/bytes.ts';
import { sampleBytes } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { Device, REQUESTS } from './support/device.ts';
import { BUILD_MILLISECONDS, IS_THOROUGH, SIMULATOR_TOOLS } from './support/tools.ts';

const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: sampleBytes('key', 32) });
const message = sampleBytes('message', 40);
const entropy = sampleBytes('entropy', 32);
const signature = sign(message, secretKey, { extraEntropy: false });
const keyEnd = Uint8Array.of(...publicKey, 128, 0).slice(-32);
const [toSign] = REQUESTS.sign(message);
const [toHedge, entropyPacket] = REQUESTS.sign(message, entropy);
const [toVerify] = REQUESTS.verify(signature, message, publicKey);
const [toLoad, keyPacket] = REQUESTS.load(secretKey);

const word = (...bytes: number[]) =>
  concat(Uint8Array.from(bytes), new Uint8Array(16 - bytes.length));
const MALFORMED = 'malformed packet';

/** With a tag of its own, so that the next request drops what this one leaves on `sdi`. */
const tagged = (request: Uint8Array, secret: Uint8Array) => [
  request.with(11, 9),
  secret.with(7, 9),
];

/** A verification whose signature is cut after `length` bytes, with a header of these flags. */
function inTwoSegments(length: number, flags: number): Uint8Array {
  const [start] = REQUESTS.verify(signature.subarray(0, length), message, publicKey);
  const header = start.length - 16 * Math.ceil(length / 16) - 16;
  const rest = publicPacket(0, [SEGMENT.signature, signature.subarray(length)]).subarray(16);
  return concat(start.with(header, 0x20 | flags), rest);
}

describeWith(SIMULATOR_TOOLS, "the coprocessor's protocol", () => {
  let device: Device;
  beforeAll(() => {
    device = new Device(buildSimulator({ level: 1, can: 'both' }), 7);
  }, BUILD_MILLISECONDS);
  afterAll(() => device.stop());
  beforeEach(async () => {
    expect(await device.reasonFor(REQUESTS.load(secretKey))).toBe('none');
  });

  async function expectToSign(): Promise<void> {
    const answer = await device.ask(REQUESTS.sign(message, entropy));
    expect(verify(answer.data, message, publicKey)).toBe(true);
  }

  // Data that looks like an instruction to erase must not be taken for one.
  const bait = [SEGMENT.message, concat(word(0x51), word(0x51))] as const;

  test.each([
    ['an unknown instruction', [publicPacket(9)], 'unsupported instruction'],
    ['an unknown instruction with segments', [publicPacket(9, bait)], 'unsupported instruction'],
    ['a status for an instruction', [word(0xe1)], 'unsupported instruction'],
    ['a stray bit in an instruction', [toSign.with(12, 1)], MALFORMED],
    ['a stray bit in an erase', [word(0x53)], MALFORMED],
    ['an erase with segments', [publicPacket(OPCODE.erase, bait)], MALFORMED],
    ['a stray bit in a load', [toLoad.with(5, 1)], MALFORMED],
    ['a stray bit in a generation', tagged(word(0x71, 1), entropyPacket), MALFORMED],
    ['a stray bit in a header', [toSign.with(17, 1)], MALFORMED],
    ['a partial segment', [toSign.with(16, 0x1f)], MALFORMED],
    ['no message', [publicPacket(OPCODE.sign)], MALFORMED],
    ['two messages', [publicPacket(OPCODE.sign, bait, bait)], MALFORMED],
    ['a segment of another type', [publicPacket(OPCODE.sign, [2, message])], MALFORMED],
    ['a message too long', REQUESTS.sign(new Uint8Array(16_385).fill(0x51)), 'message too long'],
    ['a bad request beside good entropy', tagged(toHedge.with(17, 1), entropyPacket), MALFORMED],
    ['too little entropy', REQUESTS.sign(message, entropy.subarray(1)), MALFORMED],
    ['entropy that copies the end of the key', REQUESTS.sign(message, keyEnd), MALFORMED],
    ['a key in place of entropy', [toHedge, keyPacket], MALFORMED],
    ['no public key', [publicPacket(OPCODE.verify, bait, [2, signature])], MALFORMED],
    ['no signature', [publicPacket(OPCODE.verify, [5, publicKey], bait)], MALFORMED],
    ['a short public key', REQUESTS.verify(signature, message, publicKey.subarray(1)), MALFORMED],
    [
      "another set's public key",
      REQUESTS.verify(signature, message, publicKey.with(0, 2)),
      'bad key',
    ],
    ['a signature cut within a word', [inTwoSegments(40, 0)], MALFORMED],
    ['a signature that goes on after its end', [inTwoSegments(48, 0b0010)], MALFORMED],
  ])('%s fails, and the next packet works', async (_, request, reason) => {
    const answer = await device.ask(request);
    expect([answer.bytes.length, answer.bytes[0], answer.reason]).toEqual([16, 0xf0, reason]);
    await expectToSign();
  });

  test.each([
    ['its instruction', [toSign.subarray(0, 16)]],
    ['a header', [toSign.subarray(0, 32)]],
    ['part of a message', [toSign.subarray(0, 48)]],
    ['part of a signature', [toVerify.subarray(0, 16_000)]],
    ['part of the entropy', [toHedge, entropyPacket.subarray(0, 16)]],
  ])('tlast after only %s ends the packet, which fails', async (_, request) => {
    expect(await device.reasonFor(request, { withLast: true })).toBe(MALFORMED);
    expect(await device.reasonFor([toVerify], { withLast: true })).toBe('none');
    await expectToSign();
  });

  test("a status has its instruction's tag", async () => {
    for (const request of [toSign, toVerify, publicPacket(9)]) {
      const answer = await device.ask([request.with(8, 0x81).with(11, 0x07)]);
      expect(answer.tag).toBe(0x81_00_00_07);
    }
  });

  test.each([0, 16, 32_000])('a signature may be cut after %i bytes', async (length) => {
    expect(await device.reasonFor([inTwoSegments(length, 0)])).toBe('none');
  });

  test.each([
    ['whose halves differ', REQUESTS.load(flipBit(secretKey, 8)), 'bad key'],
    ["with another set's id", REQUESTS.load(secretKey.with(0, 2)), 'bad key'],
    ['generated from too little entropy', REQUESTS.generate(entropy.subarray(1)), MALFORMED],
    ['of a wrong length', REQUESTS.load(publicKey), MALFORMED],
    ['of a wrong type', [toLoad, secretPacket([SEGMENT.entropy, secretKey])], MALFORMED],
  ])('a key %s leaves the device with none', async (_, request, reason) => {
    expect(await device.reasonFor(request)).toBe(reason);
    expect(await device.reasonFor(REQUESTS.sign(message, entropy))).toBe('no key');
    await device.ask(REQUESTS.load(secretKey));
    await expectToSign();
  });

  test('no other instruction gives anything but a status that is the same for all', async () => {
    const { loadKey, generateKey, publicKey, erase, signHedged } = OPCODE;
    for (let opcode = 0; opcode < 16; opcode++) {
      if (![loadKey, generateKey, publicKey, erase, signHedged].includes(opcode)) {
        const { bytes } = await device.ask([publicPacket(opcode)]);
        expect([...bytes.subarray(2)]).toEqual([...word(0, 0, 1, 7, 0x40, 0, 1).subarray(2)]);
      }
    }
  });

  test('it shows the public key, and nothing more of the key', async () => {
    const { bytes } = await device.ask(REQUESTS.publicKey());
    const expected = concat(word(0x57, 0, 0, 33), publicKey, new Uint8Array(15));
    expect([...bytes.subarray(0, -16)]).toEqual([...expected]);
  });

  test.each([false, true])(
    'packets on sdi fill words of 128 bits (tlast: %s)',
    async (withLast) => {
      expect([entropyPacket.length, keyPacket.length]).toEqual([48, 64]);
      for (let count = 0; count < 2; count++) {
        expect(await device.reasonFor([toHedge, entropyPacket], { withLast })).toBe('none');
      }
    },
  );

  (IS_THOROUGH ? describe : describe.skip).each([1, 5] as const)('at level %i', (level) => {
    const keys = keygen(`picnic-L${level}-FS`, { seed: sampleBytes('key', 32) });
    const expected = sign(message, keys.secretKey, { extraEntropy: false });
    const check = (text: Uint8Array) => REQUESTS.verify(expected, text, keys.publicKey);
    let half: Device;
    afterEach(() => half.stop());

    test(
      'a device that only signs does so, and refuses to verify',
      async () => {
        half = new Device(buildSimulator({ level, can: 'sign' }), 1);
        await half.ask(REQUESTS.load(keys.secretKey));
        expect(await half.reasonFor(check(message))).toBe('unsupported instruction');
        const answer = await half.ask(REQUESTS.sign(message));
        expect(Buffer.from(answer.data).equals(expected)).toBe(true);
        expect(answer.description).toMatchObject({ canSign: true, canVerify: false });
      },
      BUILD_MILLISECONDS,
    );

    test(
      'a device that only verifies does so, and refuses the rest',
      async () => {
        half = new Device(buildSimulator({ level, can: 'verify' }), 1);
        for (const request of [toLoad, toSign, toHedge, REQUESTS.generate(entropy)[0]]) {
          expect(await half.reasonFor([request])).toBe('unsupported instruction');
        }
        expect(await half.reasonFor(check(entropy))).toBe('invalid signature');
        expect(await half.ask(check(message))).toMatchObject({
          reason: 'none',
          description: { canSign: false, canVerify: true },
        });
      },
      BUILD_MILLISECONDS,
    );
  });
});
