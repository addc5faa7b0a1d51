import { allocate, toBytes, toBytesOfLength } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/lattice/engine.ts';
import { invalidArgument, invalidKey, PicnicError } from '../../errors.ts';
import { withDraws } from '../draws.ts';
import { type Constants, deriveConstants, lengths, POLYNOMIAL_BYTES } from './constants.ts';
import type { Bcns } from './types.ts';

export type { Bcns, BcnsEncapsulateOptions, BcnsKeygenOptions } from './types.ts';

const Q = 2 ** 32 - 1;
const LARGEST_NOISE = 51;

const NOT_PUBLIC = 'publicKey has only small coefficients, like a secret key. Pass the public key.';
const NOT_SECRET = 'secretKey has large coefficients, like a public key. Pass the secret key.';

function toKey(value: unknown, name: string): Uint8Array {
  const key = toBytes(value, name);
  if (key.length !== POLYNOMIAL_BYTES) {
    throw invalidKey(`${name} must be ${POLYNOMIAL_BYTES} bytes long for BCNS, not ${key.length}.`);
  }
  return key;
}

/** With an `a` of zeros or of noise, a public key would give its secret away. */
function toPublicPolynomial(value: unknown): Uint8Array {
  const a = toBytesOfLength(value, 'a', POLYNOMIAL_BYTES);
  const words = new DataView(a.buffer, a.byteOffset, a.length);
  for (let offset = 0; offset < a.length; offset += Uint32Array.BYTES_PER_ELEMENT) {
    const word = words.getUint32(offset, true);
    if (Math.min(word, Q - word) > LARGEST_NOISE) {
      return a;
    }
  }
  throw invalidArgument('a has only small coefficients. It must be uniformly random.');
}

/** Both keys have one length, so only the core can tell them apart, and it gives no reason. */
function explainingBadKey(reason: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    const isBadKey = error instanceof PicnicError && error.code === 'ERR_INVALID_KEY';
    throw isBadKey ? invalidKey(reason) : error;
  }
}

export function bindBcns(engine: () => LatticeEngine): { bcns: Bcns } {
  let derived: Constants | undefined;

  function constants(): Constants {
    derived ??= deriveConstants(engine());
    return derived;
  }

  function publicInputs(a: unknown): Uint8Array[] {
    const { tables, defaultA } = constants();
    return [tables, a === undefined ? defaultA : toPublicPolynomial(a)];
  }

  const bcns: Bcns = {
    lengths: Object.freeze({ ...lengths }),

    keygen(options = {}) {
      const { seed, a } = checkOptions(options, ['seed', 'a']);
      const inputs = publicInputs(a);
      const secretKey = allocate(lengths.secretKey);
      const publicKey = allocate(lengths.publicKey);
      withDraws(seed, 'seed', lengths.seed, (draws) =>
        engine().call('bcns_keygen', [secretKey, publicKey], [...inputs, draws]),
      );
      return { secretKey, publicKey };
    },

    encapsulate(publicKey, options = {}) {
      const { coins, a } = checkOptions(options, ['coins', 'a']);
      const inputs = [...publicInputs(a), toKey(publicKey, 'publicKey')];
      const cipherText = allocate(lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      withDraws(coins, 'coins', lengths.coins, (draws) =>
        explainingBadKey(NOT_PUBLIC, () =>
          engine().call('bcns_encapsulate', [cipherText, sharedSecret], [...inputs, draws]),
        ),
      );
      return { cipherText, sharedSecret };
    },

    decapsulate(cipherText, secretKey) {
      const key = toKey(secretKey, 'secretKey');
      const message = toBytesOfLength(cipherText, 'cipherText', lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      explainingBadKey(NOT_SECRET, () =>
        engine().call('bcns_decapsulate', [sharedSecret], [constants().tables, message, key]),
      );
      return sharedSecret;
    },
  };
  return { bcns: Object.freeze(bcns) };
}
