import {
  fingerprint,
  getPublicKey,
  keygen,
  parameterSetOf,
  parameterSets,
  sign,
  verify,
} from 'picnic-pq';
import {
  concat,
  expectError,
  hex,
  sampleBytes,
  sets,
  shake256,
  utf8,
  withBitsFlipped,
} from '../support/helpers.ts';

const seed = sampleBytes('seed', 32);
const message = utf8('a message');
const someSignature = sampleBytes('signature', 1000);

/** Blocks of 129 and 255 bits are the only ones that do not fill their last byte. */
const PADDING_BITS: Record<string, number> = {
  'picnic-L1-full': 7,
  'picnic-L5-full': 1,
  'picnic3-L1': 7,
  'picnic3-L5': 1,
};

function expectPublicKeyRefused(key: Uint8Array, reason: RegExp): void {
  expectError(() => verify(someSignature, message, key), 'ERR_INVALID_KEY', reason);
  expectError(() => fingerprint(key), 'ERR_INVALID_KEY', reason);
}

function expectSecretKeyRefused(key: Uint8Array, reason: RegExp): void {
  expectError(() => sign(message, key), 'ERR_INVALID_KEY', reason);
  expectError(() => getPublicKey(key), 'ERR_INVALID_KEY', reason);
}

describe.each(sets)('$name', (set) => {
  const { secretKey, publicKey } = keygen(set.name, { seed });
  const blockBytes = (set.lengths.publicKey - 1) / 2;
  const paddingBits = PADDING_BITS[set.name] ?? 0;
  const field = (index: number) => secretKey.slice(1 + index * blockBytes).slice(0, blockBytes);

  function expectDamageRefused(damage: (key: Uint8Array) => Uint8Array, reason: RegExp): void {
    expectPublicKeyRefused(damage(publicKey), reason);
    expectSecretKeyRefused(damage(secretKey), reason);
    expectError(() => parameterSetOf(damage(publicKey)), 'ERR_INVALID_KEY', reason);
    expectError(() => parameterSetOf(damage(secretKey)), 'ERR_INVALID_KEY', reason);
  }

  test('keys are id || sk || C || p and id || C || p', () => {
    expect(secretKey).toHaveLength(set.lengths.secretKey);
    expect(secretKey[0]).toBe(set.id);
    expect(publicKey).toEqual(concat([set.id], field(1), field(2)));
    expect(getPublicKey(secretKey)).toEqual(publicKey);
    expect(parameterSetOf(secretKey)).toBe(set);
    expect(parameterSetOf(publicKey)).toBe(set);
  });

  test('a seed expands to sk || p by SHAKE256, with padding cleared', () => {
    const expected = shake256(concat(utf8('picnic-pq keygen'), [set.id], seed), 2 * blockBytes);
    expected[blockBytes - 1] &= 0xff << paddingBits;
    expected[2 * blockBytes - 1] &= 0xff << paddingBits;
    expect(concat(field(0), field(2))).toEqual(expected);
  });

  test('the fingerprint is SHAKE256 of the public key', () => {
    expect(fingerprint(publicKey)).toBe(hex(shake256(publicKey, 32)));
  });

  test('a key one byte too long or too short is refused', () => {
    expectDamageRefused((key) => concat(key, [0]), /bytes long/);
    expectDamageRefused((key) => key.subarray(0, -1), /bytes long/);
  });

  test('a key that is empty or has an unknown id is refused', () => {
    expectDamageRefused(() => new Uint8Array(), /known parameter set/);
    for (const id of [0, 13, 255]) {
      expectDamageRefused((key) => concat([id], key.subarray(1)), /known parameter set/);
    }
  });

  if (paddingBits > 0) {
    test('a key with any padding bit set is refused', () => {
      for (let bit = 0; bit < paddingBits; bit++) {
        expectDamageRefused((key) => withBitsFlipped(key, blockBytes, 1 << bit), /padding/);
        expectDamageRefused((key) => withBitsFlipped(key, 2 * blockBytes, 1 << bit), /padding/);
        expectSecretKeyRefused(withBitsFlipped(secretKey, 3 * blockBytes, 1 << bit), /padding/);
      }
    });
  }

  test('a key of the other kind is refused, saying so', () => {
    expectPublicKeyRefused(secretKey, /is a secret key/);
    expectSecretKeyRefused(publicKey, /is a public key/);
  });

  test('swapped arguments are refused, saying so', () => {
    expectError(() => sign(secretKey, message), 'ERR_INVALID_KEY', /swapped/);
    expectError(() => verify(publicKey, message, someSignature), 'ERR_INVALID_KEY', /swapped/);
    expectError(() => verify(someSignature, publicKey, message), 'ERR_INVALID_KEY', /swapped/);
  });

  test('a secret key whose halves disagree is refused, whichever field changed', () => {
    for (const index of [1, 1 + blockBytes, 1 + 2 * blockBytes]) {
      expectSecretKeyRefused(withBitsFlipped(secretKey, index), /halves/);
    }
  });
});

test('a message that is itself a key can be signed and verified', () => {
  const { secretKey, publicKey } = keygen();
  expect(verify(sign(publicKey, secretKey), publicKey, publicKey)).toBe(true);
  expect(verify(sign(secretKey, secretKey), secretKey, publicKey)).toBe(true);
});

test('the default set is picnic-L1-FS', () => {
  expect(parameterSetOf(keygen().publicKey)).toBe(parameterSets['picnic-L1-FS']);
  expect(keygen(undefined, { seed })).toEqual(keygen('picnic-L1-FS', { seed }));
});

test.each(['Picnic_L3_full', 'PICNIC-L3-FULL', 'picnic_l3-full'])('%s names a set', (name) => {
  expect(parameterSetOf(keygen(name).publicKey).name).toBe('picnic-L3-full');
});

test('an unknown set is refused with the known names, and is not repeated back', () => {
  const error = expectError(() => keygen(hex(seed)), 'ERR_INVALID_ARGUMENT', /picnic-L5-UR/);
  expect(error.message).not.toContain(hex(seed));
  expectError(() => keygen('constructor'), 'ERR_INVALID_ARGUMENT', /Unknown parameter set/);
});

test('a seed or options in place of the set are refused with the right call', () => {
  expectError(() => keygen(seed), 'ERR_INVALID_ARGUMENT', /\{ seed \}/);
  expectError(() => keygen({ seed }), 'ERR_INVALID_ARGUMENT', /\{ seed \}/);
});
