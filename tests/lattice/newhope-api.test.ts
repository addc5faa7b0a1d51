import { newhope512, newhope512cpa, newhope1024, newhope1024cpa } from 'picnic-pq/lattice';
import { concat, expectError, hex, sampleBytes } from '../support/helpers.ts';
import { lattices, SCHEMES } from './newhope/schemes.ts';

const entry = { newhope512, newhope1024, newhope512cpa, newhope1024cpa };

afterEach(() => {
  jest.restoreAllMocks();
});

/** The same bytes at an odd offset of shared memory. */
function awkward(bytes: Uint8Array): DataView {
  const memory = new Uint8Array(new SharedArrayBuffer(bytes.length + 8)).fill(0xff);
  memory.set(bytes, 3);
  return new DataView(memory.buffer, 3, bytes.length);
}

const wrongLengths = (bytes: Uint8Array) => [new Uint8Array(0), bytes.slice(1), concat(bytes, [0])];

describe.each(SCHEMES)('$name', ({ name }) => {
  const { keygen, encapsulate, decapsulate, lengths } = entry[name];
  const seed = sampleBytes('seed', lengths.seed);
  const coins = sampleBytes('coins', lengths.coins);
  const { secretKey, publicKey } = keygen({ seed });
  const { cipherText, sharedSecret } = encapsulate(publicKey, { coins });

  test('fresh exchanges agree, and differ from each other', () => {
    const [first, second] = [keygen(), keygen()];
    expect(hex(first.publicKey)).not.toBe(hex(second.publicKey));
    const [once, again] = [encapsulate(first.publicKey), encapsulate(first.publicKey)];
    expect(hex(once.sharedSecret)).not.toBe(hex(again.sharedSecret));
    expect(hex(decapsulate(once.cipherText, first.secretKey))).toBe(hex(once.sharedSecret));
    expect(hex(decapsulate(once.cipherText, second.secretKey))).not.toBe(hex(once.sharedSecret));
  });

  test('each result owns its whole buffer', () => {
    for (const [part, bytes] of Object.entries({
      secretKey,
      publicKey,
      cipherText,
      sharedSecret,
    })) {
      expect([bytes.length, bytes.buffer.byteLength]).toEqual([lengths[part], lengths[part]]);
    }
  });

  test.each(lattices)('any view will do on $backend', ({ [name]: kem }) => {
    expect(hex(kem.keygen({ seed: awkward(seed) }).secretKey)).toBe(hex(secretKey));
    const sent = kem.encapsulate(awkward(publicKey), { coins: awkward(coins) });
    expect(hex(sent.cipherText)).toBe(hex(cipherText));
    expect(hex(kem.decapsulate(awkward(cipherText), awkward(secretKey)))).toBe(hex(sharedSecret));
  });

  test("its own random bytes are wiped, and the caller's are not", () => {
    const draw = jest.spyOn(crypto, 'getRandomValues');
    encapsulate(keygen().publicKey);
    const draws = draw.mock.calls.map(([bytes]) => hex(bytes));
    expect(draws).toEqual(['00'.repeat(lengths.seed), '00'.repeat(lengths.coins)]);
    expect(seed).toEqual(sampleBytes('seed', lengths.seed));
    expect(coins).toEqual(sampleBytes('coins', lengths.coins));
  });

  test('there is no fallback without a random source', () => {
    jest.spyOn(crypto, 'getRandomValues').mockImplementation(() => {
      throw new Error('No entropy');
    });
    expectError(() => keygen(), 'ERR_NO_RANDOMNESS');
    expectError(() => encapsulate(publicKey), 'ERR_NO_RANDOMNESS');
  });

  test('wrong lengths get errors that give the right one', () => {
    const refuse = (part: string, bytes: Uint8Array, code: string, use: (wrong) => unknown) => {
      for (const wrong of wrongLengths(bytes)) {
        expectError(() => use(wrong), code, new RegExp(`${part}.* ${bytes.length} bytes`));
      }
    };
    const [BAD_KEY, BAD_ARGUMENT] = ['ERR_INVALID_KEY', 'ERR_INVALID_ARGUMENT'];
    refuse('seed', seed, BAD_ARGUMENT, (wrong) => keygen({ seed: wrong }));
    refuse('coins', coins, BAD_ARGUMENT, (wrong) => encapsulate(publicKey, { coins: wrong }));
    refuse('cipherText', cipherText, BAD_ARGUMENT, (wrong) => decapsulate(wrong, secretKey));
    refuse('publicKey', publicKey, BAD_KEY, (wrong) => encapsulate(wrong));
    refuse('secretKey', secretKey, BAD_KEY, (wrong) => decapsulate(cipherText, wrong));
  });

  test('arguments in the wrong place are named', () => {
    expectError(() => encapsulate(secretKey), 'ERR_INVALID_KEY', /length of a secretKey/);
    expectError(() => decapsulate(cipherText, publicKey), 'ERR_INVALID_KEY', /of a publicKey/);
    expectError(() => decapsulate(secretKey, cipherText), 'ERR_INVALID_KEY', /of a cipherText/);
  });

  test('other bad arguments are refused', () => {
    expectError(() => keygen(seed), 'ERR_INVALID_ARGUMENT', /options/);
    expectError(() => keygen({ seed: null }), 'ERR_INVALID_ARGUMENT', /seed/);
    expectError(() => encapsulate(publicKey, { seed }), 'ERR_INVALID_ARGUMENT', /Unknown option/);
    expectError(() => encapsulate(hex(publicKey)), 'ERR_INVALID_ARGUMENT', /not a string/);
  });
});
