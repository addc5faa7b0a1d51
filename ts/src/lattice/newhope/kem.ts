import { allocate, toBytes, toBytesOfLength } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/lattice/engine.ts';
import { invalidKey } from '../../errors.ts';
import { withDraws } from '../draws.ts';
import type { NewHope, NewHopeLengths } from './types.ts';

const EASILY_SWAPPED = ['publicKey', 'secretKey', 'cipherText'] as const;

export function createKem(
  engine: () => LatticeEngine,
  scheme: string,
  lengths: NewHopeLengths,
): NewHope {
  const KEYGEN = `${scheme}_keygen`;
  const ENCAPSULATE = `${scheme}_encapsulate`;
  const DECAPSULATE = `${scheme}_decapsulate`;

  function toKey(value: unknown, name: 'publicKey' | 'secretKey'): Uint8Array {
    const key = toBytes(value, name);
    if (key.length !== lengths[name]) {
      const other = EASILY_SWAPPED.find((part) => lengths[part] === key.length);
      const hint = other ? ` That is the length of a ${other}.` : '';
      throw invalidKey(
        `A ${name} of ${scheme} must be ${lengths[name]} bytes long, not ${key.length}.${hint}`,
      );
    }
    return key;
  }

  return Object.freeze<NewHope>({
    lengths: Object.freeze(lengths),

    keygen(options = {}) {
      const { seed } = checkOptions(options, ['seed']);
      const secretKey = allocate(lengths.secretKey);
      const publicKey = allocate(lengths.publicKey);
      withDraws(seed, 'seed', lengths.seed, (bytes) => {
        engine().call(KEYGEN, [secretKey, publicKey], [bytes]);
      });
      return { secretKey, publicKey };
    },

    encapsulate(publicKey, options = {}) {
      const { coins } = checkOptions(options, ['coins']);
      const key = toKey(publicKey, 'publicKey');
      const cipherText = allocate(lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      withDraws(coins, 'coins', lengths.coins, (bytes) => {
        engine().call(ENCAPSULATE, [cipherText, sharedSecret], [key, bytes]);
      });
      return { cipherText, sharedSecret };
    },

    decapsulate(cipherText, secretKey) {
      const key = toKey(secretKey, 'secretKey');
      const received = toBytesOfLength(cipherText, 'cipherText', lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      engine().call(DECAPSULATE, [sharedSecret], [received, key]);
      return sharedSecret;
    },
  });
}
