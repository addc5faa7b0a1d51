import { type Bytes, copy, type FreshBytes, toBytes } from '../../arguments/bytes.ts';
import { type Key, toKey } from '../../arguments/key.ts';
import { invalidArgument } from '../../errors.ts';
import { RUNTIME_THREADS, type Threads } from '../../operations/concurrent.ts';
import { getPublicKey } from '../../operations/picnic.ts';
import { badSignature } from '../refusals.ts';

/** A key that is held elsewhere. It makes plain Picnic signatures, with no context. */
export interface Signer {
  /** The raw public key, with which each signature is verified before it is used. */
  readonly publicKey: Uint8Array;
  /**
   * Makes the signature. If it rejects, so does the call that asked for it.
   *
   * @param message The exact bytes to sign.
   */
  sign(message: Uint8Array): Promise<Uint8Array>;
}

/** The key that signs. Give exactly one of `secretKey` and `signer`. */
export interface SigningKeyOptions {
  /** The raw key that signs. Give either this or `signer`. */
  secretKey?: Bytes | undefined;
  /** Signs in place of `secretKey`, for a key that is held elsewhere, such as a vault's. */
  signer?: Signer | undefined;
}

export interface SigningKey {
  readonly publicKey: Key;
  sign(message: Uint8Array): Promise<FreshBytes>;
}

/** Runs `use` with the key. A secret key is copied at once, and the copy is wiped afterwards. */
export async function withSigningKey<Result>(
  { secretKey, signer }: SigningKeyOptions,
  use: (key: SigningKey) => Promise<Result>,
  threads: Threads = RUNTIME_THREADS,
): Promise<Result> {
  if ((secretKey === undefined) === (signer === undefined)) {
    throw invalidArgument('Pass exactly one of secretKey and signer.');
  }
  if (signer !== undefined) {
    return use(checkedSigner(signer, threads));
  }
  const ownKey = copy(toKey(secretKey, 'secretKey').bytes);
  try {
    const publicKey = toKey(getPublicKey(ownKey), 'publicKey');
    return await use({ publicKey, sign: (message) => threads.sign(message, ownKey) });
  } finally {
    ownKey.fill(0);
  }
}

function checkedSigner(signer: Signer, threads: Threads): SigningKey {
  if (typeof signer?.sign !== 'function') {
    throw invalidArgument('signer must be { publicKey, sign(message) }.');
  }
  const publicKey = toKey(copy(toBytes(signer.publicKey, 'signer.publicKey')), 'publicKey');
  return {
    publicKey,
    async sign(message) {
      const signature = copy(toBytes(await signer.sign(copy(message)), "The signer's result"));
      if (!(await threads.verify(signature, message, publicKey.bytes))) {
        throw badSignature("The signer's signature does not match its publicKey.");
      }
      return signature;
    },
  };
}
