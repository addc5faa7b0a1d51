import { createHash } from 'node:crypto';
import { keygen, parameterSetOf, sign, verify } from 'picnic-pq';
import { exportPublicKey } from 'picnic-pq/keys';
import { createExperimentalSigner, createLowMC, picnic384, picnic512 } from 'picnic-pq/lowmc';
import { encodeProof } from '../model/zkbpp/encoding.ts';
import { prove, simulate } from '../model/zkbpp/prover.ts';
import { expectError, hex, sampleBytes, sets, utf8, withBitsFlipped } from '../support/helpers.ts';
import stored from './fixtures/signatures.json';
import { kitModule } from './inputs.ts';

const message = utf8('A message');
const seed = sampleBytes('seed', 32);
const deterministic = { extraEntropy: false };

function fieldsOf(secretKey: Uint8Array) {
  const length = (secretKey.length - 1) / 3;
  const [cipherKey, ciphertext, plaintext] = [0, 1, 2].map((at) =>
    secretKey.slice(1 + at * length, 1 + (at + 1) * length),
  );
  return { cipherKey, ciphertext, plaintext };
}

test.each([
  [picnic384, 657],
  [picnic512, 876],
  [{ blockBits: 128, sboxes: 5, rounds: 9, linearLayer: { feistelBranchBits: 16 } }, 219],
  [
    {
      blockBits: 100,
      sboxes: 1,
      rounds: 40,
      linearLayer: 'invertible',
      module: kitModule('scalar'),
    },
    171,
  ],
  [{ blockBits: 1024, sboxes: 11, rounds: 2 }, 1751],
])('%j signs and verifies, with a key pair of that cipher', (shape, repetitions) => {
  const signer = createExperimentalSigner(shape);
  const { secretKey, publicKey } = signer.keygen();
  const { cipherKey, ciphertext, plaintext } = fieldsOf(secretKey);
  expect(createLowMC({ keyBits: shape.blockBits, ...shape }).encrypt(plaintext, cipherKey)).toEqual(
    ciphertext,
  );
  expect(signer.getPublicKey(secretKey)).toEqual(publicKey);
  expect(signer.repetitions).toBe(repetitions);

  const context = utf8('research');
  const signature = signer.sign(message, secretKey, { context });
  expect(signature.length).toBeLessThanOrEqual(signer.lengths.maxSignature);
  expect(signer.verify(signature, message, publicKey, { context })).toBe(true);
  expect(signer.verify(signature, message, publicKey)).toBe(false);
  for (const wrong of [withBitsFlipped(signature, signature.length >> 1), signature.subarray(1)]) {
    expect(signer.verify(wrong, message, publicKey, { context })).toBe(false);
  }
  expectError(() => signer.sign(message, withBitsFlipped(secretKey, 1)), 'ERR_INVALID_KEY');
});

test.each([
  [64, 11, 2],
  [75, 25, 2],
  [128, 3, 9],
])('%i bits, %i S-boxes and %i rounds sign as the model does', (blockBits, sboxes, rounds) => {
  const signer = createExperimentalSigner({ blockBits, sboxes, rounds });
  const { secretKey } = signer.keygen({ seed });
  const [blockBytes, gates] = [Math.ceil(blockBits / 8), 3 * sboxes * rounds];
  const sizes = {
    blockBytes,
    seedBytes: blockBytes,
    digestBytes: 2 * blockBytes,
    gates,
    gateBytes: Math.ceil(gates / 8),
  };
  const set = {
    blockBits,
    sboxes,
    rounds,
    ...sizes,
    shake: 'shake256',
    repetitions: signer.repetitions,
  };
  const key = { set, ...fieldsOf(secretKey) };
  const expected = encodeProof(set, prove(key, message, simulate(key, message, new Uint8Array())));
  expect(hex(signer.sign(message, secretKey, deterministic))).toBe(hex(expected));
});

test('one seed gives unrelated keys to different instances', () => {
  const [short, long] = [64, 128].map((blockBits) =>
    hex(createExperimentalSigner({ blockBits, sboxes: 11, rounds: 2 }).keygen({ seed }).secretKey),
  );
  for (const part of [short.slice(2, 18), short.slice(-16)]) {
    expect(long).not.toContain(part);
  }
});

describe("over picnic-L5-FS's own cipher", () => {
  const signer = createExperimentalSigner({ blockBits: 256, sboxes: 10, rounds: 38 });
  const { secretKey, publicKey } = signer.keygen({ seed });

  test('the proof is that of picnic-L5-FS', () => {
    expect(hex(signer.sign(message, secretKey, deterministic))).toBe(
      hex(sign(message, secretKey.with(0, 5), deterministic)),
    );
  });

  test('yet the keys never pass for each other', () => {
    expect([secretKey[0], publicKey[0]]).toEqual([0, 0]);
    for (const call of [
      () => sign(message, secretKey),
      () => verify(message, message, publicKey),
      () => parameterSetOf(publicKey),
      () => exportPublicKey(publicKey, 'pem'),
    ]) {
      expectError(call, 'ERR_INVALID_KEY');
    }
    for (const { name } of sets) {
      const keys = keygen(name, { seed });
      expectError(() => signer.sign(message, keys.secretKey), 'ERR_INVALID_KEY');
      expectError(() => signer.verify(message, message, keys.publicKey), 'ERR_INVALID_KEY');
    }
  });
});

test.each([
  [{ keyBits: 80 }, /must equal/],
  [{ blockBits: 60 }, /at least 64/],
  [{ rounds: 2 }, /AND gates/],
  [{ sboxes: 42, rounds: 300 }, /AND gates/],
])('%j cannot sign', (change, rule) => {
  expectError(
    () => createExperimentalSigner({ blockBits: 128, sboxes: 10, rounds: 20, ...change }),
    'ERR_INVALID_ARGUMENT',
    rule,
  );
});

// What users have stored must open in every later release. Add fixtures; never change these.
test.each(stored)(
  'a stored key of %#, and its signature, stay the same',
  ({ shape, secretKey, signatureSha256 }) => {
    const signer = createExperimentalSigner(shape);
    const keys = signer.keygen({ seed });
    const signature = signer.sign(message, keys.secretKey, deterministic);
    expect(hex(keys.secretKey)).toBe(secretKey);
    expect(createHash('sha256').update(signature).digest('hex')).toBe(signatureSha256);
  },
);
