/** The addon called directly, with arguments that the TypeScript layer would have refused. */

import { keygen, parameterSets, sign } from 'picnic-pq';
import { loadNativeCore } from '../../ts/src/engine/native/addon.ts';
import { PICNIC_ANSWER } from '../../ts/src/engine/native/known-answers.ts';
import { sampleBytes } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';

const INVALID_SIGNATURE = -1;
const MALFORMED_KEY = -2;
const INVALID_ARGUMENT = -6;

describeWithTool('cc', "the addon stays inside its caller's buffers", () => {
  const core = loadNativeCore('portable', PICNIC_ANSWER);
  const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: sampleBytes('seed', 32) });
  const { maxSignature } = parameterSets['picnic-L1-FS'].lengths;
  const none = new Uint8Array();

  test('it writes the signature, and not a byte around it', () => {
    const expected = sign(none, secretKey, { extraEntropy: false });
    const memory = new Uint8Array(maxSignature + 16).fill(0xa5);
    expect(core.sign(secretKey, memory.subarray(7, 7 + maxSignature), none)).toBe(expected.length);

    const untouched = new Uint8Array(memory.length).fill(0xa5);
    untouched.set(expected, 7);
    expect(Buffer.compare(memory, untouched)).toBe(0);
  });

  test('it refuses an output that might be too short, and entropy of a wrong length', () => {
    expect(core.sign(secretKey, new Uint8Array(maxSignature - 1), none)).toBe(INVALID_ARGUMENT);
    expect(core.sign(secretKey, new Uint8Array(maxSignature), new Uint8Array(31))).toBe(
      INVALID_ARGUMENT,
    );
  });

  test.each([0, 1, 32, 48, 50, 97, 98, 1000])('it refuses a key of %i bytes', (length) => {
    const key = new Uint8Array(length).fill(1);
    expect(core.completeKey(key)).toBe(MALFORMED_KEY);
    expect(core.checkKey(key)).toBe(MALFORMED_KEY);
    expect(core.sign(key, new Uint8Array(maxSignature), none)).toBe(MALFORMED_KEY);
    expect(core.verify(key, none)).toBe(MALFORMED_KEY);
  });

  test.each([0, 13, 255])('it refuses the id %i', (id) => {
    expect(core.verify(publicKey.with(0, id), none)).toBe(MALFORMED_KEY);
  });

  test('it refuses a batch of no set or no room, and steps outside a batch', () => {
    for (const header of [[], [1], [1, 0], [0, 2], [13, 2], [7, 2], [1, 2, 3]]) {
      expect(core.openBatch(Uint8Array.from(header))).toBe(INVALID_ARGUMENT);
    }
    expect(core.startVerify(publicKey, none)).toBe(INVALID_ARGUMENT);
    expect(core.finishVerify()).toBe(INVALID_ARGUMENT);
  });

  test('it refuses a part of a leaf, and the wrong room for chaining values', () => {
    const statusOf = (room, leaves) =>
      core.hashLeaves(new Uint8Array(room), new Uint8Array(leaves));
    expect(statusOf(128, 2 * 8192)).toBe(0);
    expect(statusOf(127, 2 * 8192)).toBe(INVALID_ARGUMENT);
    expect(statusOf(64, 8193)).toBe(INVALID_ARGUMENT);
  });

  test('it refuses a hash state of a wrong length, and stays inside one of any contents', () => {
    expect(core.absorb(new Uint8Array(200), none)).toBe(INVALID_ARGUMENT);
    const state = new Uint8Array(201).fill(0xff);
    expect(core.absorb(state, new Uint8Array(3))).toBe(0);
    expect(state[200]).toBe(2);
  });

  test('it refuses what is not a Uint8Array, and too many arguments', () => {
    for (const value of [undefined, 5, 'text', {}, new Uint16Array(40), new ArrayBuffer(40)]) {
      expect(core.verify(publicKey, value)).toBe(INVALID_ARGUMENT);
    }
    expect(core.verify(publicKey, ...Array(8).fill(none))).toBe(INVALID_ARGUMENT);
    expect(core.verify(publicKey)).toBe(INVALID_SIGNATURE);
  });
});
