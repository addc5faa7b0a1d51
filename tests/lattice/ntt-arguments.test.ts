import { runInNewContext } from 'node:vm';
import { availableBackends, createLattice, createNtt } from 'picnic-pq/lattice';
import { chooseEngine } from '../../ts/src/lattice/choose.ts';
import { expectError } from '../support/helpers.ts';

test.each<[unknown, RegExp]>([
  [undefined, /must be an object/],
  [{ n: 4, q: 17, modulus: 17 }, /Unknown option "modulus"/],
  [{ q: 17 }, /n must be a power of two.*undefined/],
  [{ n: 0, q: 17 }, /n must be a power of two/],
  [{ n: 6, q: 13 }, /n must be a power of two.*not 6/],
  [{ n: '4', q: 17 }, /n must be a power of two.*string/],
  [{ n: 2 ** 23, q: 2013265921 }, /from 1 to 2\^22/],
  [{ n: 1, q: 2 }, /odd prime/],
  [{ n: 4, q: 17n }, /q must be.*bigint/],
  [{ n: 4, q: 17.5 }, /q must be/],
  [{ n: 4, q: 3221225473 }, /below 2\^31/],
  [{ n: 4, q: 561 }, /561 is a multiple of 3/],
  [{ n: 4, q: 46337 ** 2 }, /multiple of 46337/],
  [{ n: 256, q: 3329 }, /2n must divide q - 1.*at most 128/],
  [{ n: 4, q: 17, root: 4 }, /root\^4 = -1 mod 17, such as 2, not 4/],
  [{ n: 4, q: 17, root: 19 }, /below q/],
  [{ n: 4, q: 17, root: null }, /root must be/],
  [{ n: 4, q: 17, reduction: 'shoup' }, /'barrett' or 'montgomery'/],
])('createNtt refuses %p and says why', (options, reason) => {
  expectError(() => createNtt(options as never), 'ERR_INVALID_ARGUMENT', reason);
});

describe.each(availableBackends())('%s', (backend) => {
  const ntt = createLattice({ backend }).createNtt({ n: 4, q: 17 });

  test.each<[string, ArrayLike<number> | ArrayLike<bigint>]>([
    ['an array', [1, 15, 3, 0]],
    ['negative and large numbers', [1 + 17 * 2 ** 48, -2, 3, -17]],
    ['an Int8Array', Int8Array.of(1, -2, 3, 0)],
    ['an Int32Array', Int32Array.of(1, -2, 3, 0)],
    ['a Float64Array', Float64Array.of(1, -2, 3, -0)],
    ['a Buffer', Buffer.from([1, 15, 3, 0])],
    ['bigints', [1n + 17n ** 30n, -2n, 3n, 0n]],
    ['a BigInt64Array', BigInt64Array.of(1n, -2n, 3n, 0n)],
    ['part of a Uint32Array', Uint32Array.of(9, 1, 15, 3, 17, 9).subarray(1, 5)],
    ['an array of another realm', runInNewContext('Uint32Array.of(1, 15, 3, 0)')],
  ])('takes %s, and leaves it as it was', (_, input) => {
    const before = Array.from<unknown>(input);
    const result = ntt.multiply(input, [0, 1, 0, 0]);
    ntt.forward([5, 6, 7, 8]);
    expect(result).toEqual(Uint32Array.of(0, 1, 15, 3));
    expect(Array.from<unknown>(input)).toEqual(before);
  });

  test.each<[unknown, RegExp]>([
    [[1, 2, 3], /b must have 4 coefficients, not 3/],
    [new Uint32Array(8), /b must have 4 coefficients, not 8/],
    [[1, 2, 0.5, 4], /b\[2\] must be a safe integer/],
    [[1, 2 ** 53, 3, 4], /b\[1\]/],
    [['1', 2, 3, 4], /b\[0\]/],
    [new Array(4), /b\[0\]/],
    ['1234', /b must be an array/],
    [null, /b must be an array/],
    [new DataView(new ArrayBuffer(16)), /b must be an array/],
  ])('refuses the coefficients %p', (input, reason) => {
    expectError(() => ntt.multiply([1, 2, 3, 4], input as never), 'ERR_INVALID_ARGUMENT', reason);
  });

  test.each([
    ['ntt_forward', [16, 0], [16, 72]],
    ['ntt_inverse', [12, 0], [12, 72]],
    ['ntt_product', [16, 0], [16, 16, 80]],
    ['ntt_table', [40], [12]],
    ['ntt_table', [80], [12]],
  ])('the core refuses bad buffers for %s', (operation, outputs, inputs) => {
    const zeros = (lengths: number[]) => lengths.map((length) => new Uint8Array(length));
    const call = () => chooseEngine(backend).call(operation, zeros(outputs), zeros(inputs));
    expectError(call, 'ERR_INVALID_ARGUMENT');
  });
});
