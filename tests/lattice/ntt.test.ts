import fc from 'fast-check';
import { availableBackends, createLattice, createNtt, type NttOptions } from 'picnic-pq/lattice';
import { smallestFactor } from '../../ts/src/lattice/ntt/modular.ts';
import { power, schoolbook, transformEntry } from '../model/negacyclic.ts';
import { sampleBytes } from '../support/helpers.ts';

const lattices = availableBackends().map((backend) => createLattice({ backend }));
const sampleWords = (label: string, n: number) => new Uint32Array(sampleBytes(label, 4 * n).buffer);
const bytesOf = (words: Uint32Array) => Buffer.from(words.buffer);

function everyNtt(options: NttOptions) {
  return lattices.flatMap((lattice) =>
    (['barrett', 'montgomery'] as const).map((reduction) =>
      lattice.createNtt({ ...options, reduction }),
    ),
  );
}

/** The nearest prime that suits n, from `start` in the direction of `step`. */
function primeFor(n: number, start: number, step: 1 | -1): number {
  let q = 2 * n * Math.max(1, Math.floor((start - 1) / (2 * n))) + 1;
  while (smallestFactor(q) !== q) {
    q += 2 * n * step;
  }
  return q;
}

const largestPrime = (n: number) => primeFor(n, 2 ** 31 - 1, -1);

function expectDefinitions(options: NttOptions, a: Uint32Array, b: Uint32Array): void {
  const { q, root } = createNtt(options);
  const values = a.map((_, index) => transformEntry(a, index, root, q));
  const expected = {
    values,
    restored: a.map((word) => word % q),
    product: schoolbook(a, b, q),
    pointwise: a.map((word, index) => schoolbook([word], [b[index]], q)[0]),
  };
  for (const ntt of everyNtt(options)) {
    expect({
      values: ntt.forward(a).join(),
      restored: ntt.inverse(values).join(),
      product: ntt.multiply(a, b).join(),
      pointwise: ntt.multiplyPointwise(a, b).join(),
    }).toEqual(Object.fromEntries(Object.entries(expected).map(([key, is]) => [key, is.join()])));
  }
}

describe.each([1, 2, 4, 8, 16, 32, 64, 128, 256, 512])('n = %i', (n) => {
  test.each([primeFor(n, 0, 1), largestPrime(n)])('q = %i follows the definitions', (q) => {
    expectDefinitions({ n, q }, sampleWords(`a ${n}`, n), sampleWords(`b ${n}`, n));
    const filled = (word: number) => new Uint32Array(n).fill(word);
    expectDefinitions({ n, q }, filled(q - 1), filled(2 ** 32 - 1));
  });
});

test('any size, prime, root and coefficients follow the definitions', () => {
  const cases = fc
    .record({ levels: fc.nat(7), bits: fc.integer({ min: 1, max: 31 }), pick: fc.nat() })
    .chain(({ levels, bits, pick }) => {
      const n = 2 ** levels;
      const start = 2 ** bits - 1 - (pick % 2 ** (bits - 1));
      const q = primeFor(n, start, bits === 31 ? -1 : 1);
      const root = power(createNtt({ n, q }).root, 2 * pick + 1, q);
      const word = fc.oneof(fc.constantFrom(0, 1, q - 1, q), fc.nat(2 ** 32 - 1));
      const words = fc.array(word, { minLength: n, maxLength: n });
      return fc.record({ options: fc.constant({ n, q, root }), a: words, b: words });
    });
  fc.assert(
    fc.property(cases, ({ options, a, b }) =>
      expectDefinitions(options, Uint32Array.from(a), Uint32Array.from(b)),
    ),
    { seed: 1, numRuns: 200 },
  );
});

test.each([1024, 2048, 8192, 16384, 65536])('n = %i is right on every backend', (n) => {
  const q = largestPrime(n);
  const dense = sampleWords('dense', n);
  const sparse = new Uint32Array(n);
  for (const word of sampleWords('sparse', 4)) {
    sparse[word % n] = word;
  }
  const product = bytesOf(schoolbook(sparse, dense, q));
  const first = createNtt({ n, q });
  const values = first.forward(dense);
  for (const index of [0, 1, n / 8 + 3, n - 1]) {
    expect(values[index]).toBe(transformEntry(dense, index, first.root, q));
  }
  for (const ntt of everyNtt({ n, q })) {
    expect(bytesOf(ntt.forward(dense)).equals(bytesOf(values))).toBe(true);
    expect(bytesOf(ntt.multiply(dense, sparse)).equals(product)).toBe(true);
    const pointwise = ntt.multiplyPointwise(values, ntt.forward(sparse));
    expect(bytesOf(ntt.inverse(pointwise)).equals(product)).toBe(true);
  }
});

test.each([...new Set([availableBackends()[0], 'wasm-simd' as const])])(
  'the largest n works on %s',
  (backend) => {
    const n = 2 ** 22;
    const q = largestPrime(n);
    const a = sampleWords('largest', n);
    const shift = new Uint32Array(n);
    shift[5] = 1;
    const shifted = a.map((_, k) => (k < 5 ? q - (a[n - 5 + k] % q) : a[k - 5]) % q);
    const product = createLattice({ backend }).createNtt({ n, q }).multiply(a, shift);
    expect(bytesOf(product).equals(bytesOf(shifted))).toBe(true);
  },
);

test.each([
  [1, 3, 2],
  [2, 5, 2],
  [128, 3329, 17],
  [256, 8380417, 1753],
  [1024, 12289, 7],
])('the default root for n = %i and q = %i is the smallest, %i', (n, q, root) => {
  expect(createNtt({ n, q })).toMatchObject({ n, q, root, reduction: 'barrett' });
  for (let smaller = 1; smaller < root; smaller++) {
    expect(power(smaller, n, q)).not.toBe(q - 1);
  }
});
