import fc from 'fast-check';
import {
  availableBackends,
  createLattice,
  createSwifftx,
  swifft,
  swifftx,
  swifftxCompress,
} from 'picnic-pq/lattice';
import { createSwifftxGpu } from 'picnic-pq/lattice/gpu';
import { moduleBytes, withItsMemory } from '../engine/support/modules.ts';
import {
  concat,
  expectError,
  expectRejection,
  hex,
  sampleBytes,
  shake256,
} from '../support/helpers.ts';
import * as model from './swifftx-model.ts';

/** Of this file's own inputs, taken from a build that matched all of the known answers. */
const DIGEST_OF_DIGESTS = 'c66104e1baab8fd3cc896e922c97f972';

const BLOCKS = [
  new Uint8Array(256),
  new Uint8Array(256).fill(0xff),
  ...Array.from({ length: 40 }, (_, index) => sampleBytes(`block ${index}`, 256)),
];
const COMPRESSED = concat(...BLOCKS.map(model.compress));

describe.each(availableBackends())('SWIFFTX on %s', (backend) => {
  const { swifft, swifftx, createSwifftx, swifftxCompress } = createLattice({ backend });

  test.each([0, 1, 2])('SWIFFT with matrix %d equals the model', (matrix) => {
    const blocks = concat(...BLOCKS);
    const elements = BLOCKS.map((block) => model.swifftElements(matrix, block));
    expect([...swifft(blocks, { matrix, output: 'elements' })]).toEqual(elements.flat());
    expect(hex(swifft(blocks, { matrix }))).toBe(hex(concat(...elements.map(model.encode))));
  });

  test('compression equals the model, in a misaligned batch of several calls', () => {
    const repeat = (bytes: Uint8Array) => new Array(7).fill(bytes);
    const blocks = concat([0], ...repeat(concat(...BLOCKS))).subarray(1);
    expect(hex(swifftxCompress(blocks))).toBe(hex(concat(...repeat(COMPRESSED))));
    expect(swifftxCompress(new ArrayBuffer(0))).toHaveLength(0);
  });

  test('SWIFFT is linear over many blocks, so no lane overflows', () => {
    const blocks = sampleBytes('many blocks', 4096 * 256);
    const elementsOf = (input: Uint8Array) => swifft(input, { output: 'elements' });
    const ofOnes = elementsOf(BLOCKS[1]);
    const ofComplements = elementsOf(blocks.map((byte) => ~byte));
    const addsUp = (value: number, at: number) =>
      value <= 256 && (value + ofComplements[at]) % 257 === ofOnes[at % 64];
    const elements = elementsOf(blocks);
    expect(elements).toHaveLength(4096 * 64);
    expect(elements.every(addsUp)).toBe(true);
  });

  test('hashes of every length up to three blocks are as they were', () => {
    const message = sampleBytes('message', 530);
    const digests = Array.from(message, (_, length) =>
      swifftx(message.subarray(0, length), {
        bits: [224, 256, 384, 512][length % 4],
        salt: length % 3 === 0 ? sampleBytes(`salt ${length}`, 8) : undefined,
        unusedBits: length % 5 === 0 ? length % 8 : 0,
      }),
    );
    expect(hex(shake256(concat(...digests), 16))).toBe(DIGEST_OF_DIGESTS);
  });

  test('a stream gives the digest of all that came so far, however it is cut', () => {
    const lengths = fc.oneof(fc.nat(400), fc.constantFrom(0, 175, 350, 256 * 175 + 176));
    const property = fc.property(fc.array(lengths, { maxLength: 6 }), (pieces) => {
      const message = sampleBytes(
        'stream',
        pieces.reduce((sum, length) => sum + length, 0),
      );
      const hash = createSwifftx({ bits: 512 });
      let end = 0;
      for (const length of pieces) {
        const piece = message.slice(end, end + length);
        end += length;
        hash.update(piece);
        piece.fill(0);
        expect(hash.digest()).toEqual(swifftx(message.subarray(0, end), { bits: 512 }));
      }
    });
    fc.assert(property, { seed: 257, numRuns: 30 });
  });

  test.each([1, 164, 175, 350])('unused bits at the end of %d bytes are ignored', (length) => {
    const ones = new Uint8Array(length).fill(0xff);
    const expected = swifftx(ones.with(-1, 0xf8), { unusedBits: 3 });
    expect(createSwifftx().update(ones).digest({ unusedBits: 3 })).toEqual(expected);
    expect(swifftx(ones.with(-1, 0xf0), { unusedBits: 3 })).not.toEqual(expected);
  });
});

test("long inputs do not grow WebAssembly's memory", () => {
  const module = new WebAssembly.Module(moduleBytes('lattice-simd'));
  const [lattice, memory] = withItsMemory(() => createLattice({ module }));
  const input = new Uint8Array(4 << 20);
  for (const operation of [lattice.swifftx, lattice.swifftxCompress, lattice.swifft]) {
    operation(input);
  }
  expect(memory.buffer.byteLength).toBeLessThan(1 << 19);
});

test.each([
  [() => swifftxCompress(new Uint8Array(255)), /multiple of 256 bytes long, not 255/],
  [() => swifft(new Uint8Array(257)), /multiple of 256 bytes long, not 257/],
  [() => swifft(BLOCKS[0], { matrix: 3 }), /matrix must be/],
  [() => swifft(BLOCKS[0], { output: 'hex' }), /output must be/],
  [() => swifftx('text'), /data must be bytes, not a string/],
  [() => swifftx(BLOCKS[0], { bits: 128 }), /224, 256, 384 or 512/],
  [() => swifftx(BLOCKS[0], { bits: '256' }), /224, 256, 384 or 512/],
  [() => swifftx(BLOCKS[0], { salt: new Uint8Array(7) }), /salt must be 8 bytes/],
  [() => swifftx(BLOCKS[0], { unusedBits: 8 }), /from 0 to 7/],
  [() => swifftx(new Uint8Array(), { unusedBits: 1 }), /empty message/],
  [() => swifftx(BLOCKS[0], { size: 256 }), /Unknown option "size"/],
  [() => createSwifftx({ unusedBits: 1 }), /Unknown option "unusedBits"/],
  [() => createSwifftx().update(5), /data must be bytes/],
])('bad input %# is refused', (action, message) => {
  expectError(action, 'ERR_INVALID_ARGUMENT', message);
});

test('the GPU entry gives a code in Node, and for bad options', async () => {
  await expectRejection(createSwifftxGpu, 'ERR_BACKEND_UNAVAILABLE', /no WebGPU/);
  for (const options of [{ device: null }, { powerPreference: 'high' }, { adapter: {} }]) {
    await expectRejection(() => createSwifftxGpu(options), 'ERR_INVALID_ARGUMENT');
  }
});

test('a powerPreference beside a device is warned of', async () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const options = { device: { createComputePipelineAsync() {} }, powerPreference: 'low-power' };
  await expectRejection(() => createSwifftxGpu(options), 'ERR_BACKEND_UNAVAILABLE');
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/powerPreference is ignored/));
  warn.mockRestore();
});
