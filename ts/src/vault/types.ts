import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import type { KeyInput } from '../formats/jwk.ts';
import type { Passphrase } from '../formats/passphrase.ts';
import type { KeyInfo, ListedKey, Purpose } from './protocol.ts';

/** The DOM's `Worker`, spelt so that it also compiles with Node's types alone. */
type WebWorker = typeof globalThis extends { Worker: { prototype: infer Instance } }
  ? Instance
  : object;

export interface VaultOptions {
  /** Vaults with different names hold different keys. The default is `default`. */
  name?: string | undefined;
  /** Starts the script `picnic-pq/vault/worker`, where a bundler does not find it. */
  createWorker?: (() => WebWorker) | undefined;
}

export interface CreateKeyOptions<Use extends Purpose = Purpose> {
  /** It can never be changed. */
  purpose: Use;
  passphrase: Passphrase;
  label?: string | undefined;
  /** The default is `picnic-L1-FS`. */
  set?: string | undefined;
}

export interface ImportKeyOptions<Use extends Purpose = Purpose> {
  /** Needed for all but a backup, which has its own. */
  purpose?: Use | undefined;
  passphrase: Passphrase;
  /** Opens an encrypted input. The default is `passphrase`. */
  inputPassphrase?: Passphrase | undefined;
  label?: string | undefined;
}

export interface MessageKey extends KeyInfo<'messages'> {
  sign(message: Bytes, options: { context: Bytes }): Promise<FreshBytes>;
}

/** A `Signer`, for `picnic-pq/document` or `picnic-pq/x509`. */
export interface SignerKey<Use extends Purpose> extends KeyInfo<Use> {
  sign(message: Uint8Array): Promise<FreshBytes>;
}

/** Signs while its key is unlocked. It holds no secret. */
export type KeyHandle<Use extends Purpose = Purpose> = Use extends 'messages'
  ? MessageKey
  : SignerKey<Use>;

export interface Vault {
  /** Oldest first. What it says of a key is authenticated only when that key is unlocked. */
  list(): Promise<ListedKey[]>;
  /** Resolves once the key is safely stored. It is left unlocked. */
  createKey<Use extends Purpose>(options: CreateKeyOptions<Use>): Promise<KeyHandle<Use>>;
  /** Takes a backup, or whatever `importSecretKey` takes. The key is left unlocked. */
  importKey<Use extends Purpose>(
    input: KeyInput,
    options: ImportKeyOptions<Use>,
  ): Promise<KeyHandle<Use>>;
  unlock(fingerprint: string, passphrase: Passphrase): Promise<KeyHandle>;
  /** Wipes one key, or all, from this tab's worker. */
  lock(fingerprint?: string): Promise<void>;
  /** For good, and in every tab. */
  delete(fingerprint: string): Promise<void>;
  /** PEM text, encrypted under the key's passphrase, which is needed even for an unlocked key. */
  backup(fingerprint: string, passphrase: Passphrase): Promise<string>;
  /** Whether the browser has promised not to clear the keys when it runs short of space. */
  isPersistent(): Promise<boolean>;
  /** Lets earlier calls finish, locks all keys and ends the worker. */
  close(): Promise<void>;
}
