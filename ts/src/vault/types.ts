import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import type { KeyInput } from '../formats/keys/jwk.ts';
import type { Passphrase } from '../formats/keys/passphrase.ts';
import type { KeyInfo, ListedKey, Purpose } from './protocol.ts';

/** The DOM's `Worker`, written so that it also compiles with Node's types alone. */
type WebWorker = typeof globalThis extends { Worker: { prototype: infer Instance } }
  ? Instance
  : object;

/** Which vault to open, and how to start its worker. */
export interface VaultOptions {
  /** Vaults with different names hold different keys. The default is `default`. */
  name?: string | undefined;
  /** Starts the script `picnic-pq/vault/worker`, where a bundler does not find it. */
  createWorker?: (() => WebWorker) | undefined;
}

/** A new key for the vault. */
export interface CreateKeyOptions<Use extends Purpose = Purpose> {
  /** What the key signs. It can never be changed. */
  purpose: Use;
  /** Encrypts the stored key. Text or bytes, and not empty. */
  passphrase: Passphrase;
  /** A name for people, of up to 200 characters. */
  label?: string | undefined;
  /** The name of its parameter set. The default is `picnic-L1-FS`. */
  set?: string | undefined;
}

/** How to open a key, and how to store it. */
export interface ImportKeyOptions<Use extends Purpose = Purpose> {
  /** What the key signs. It is required unless the input is a backup, which records the purpose. */
  purpose?: Use | undefined;
  /** Encrypts the stored key. Text or bytes, and not empty. */
  passphrase: Passphrase;
  /** Opens an encrypted input. The default is `passphrase`. */
  inputPassphrase?: Passphrase | undefined;
  /** A name for people, of up to 200 characters. The default is a backup's own. */
  label?: string | undefined;
}

/** The handle of a key for `'messages'`. */
export interface MessageKey extends KeyInfo<'messages'> {
  /**
   * Signs in the vault's worker.
   *
   * @param message Any bytes.
   * @param options The `context`: 1 to 255 bytes, which `verify` needs too.
   * @throws `ERR_KEY_LOCKED` or `ERR_KEY_NOT_FOUND` if the key is locked, or was deleted.
   * @throws `ERR_WRONG_PURPOSE` without a context.
   * @throws `ERR_INVALID_ARGUMENT` for a bad message or context.
   */
  sign(message: Bytes, options: { context: Bytes }): Promise<FreshBytes>;
}

/** A `Signer`, for `picnic-pq/document`, `picnic-pq/x509` or `picnic-pq/jws`. */
export interface SignerKey<Use extends Purpose> extends KeyInfo<Use> {
  /**
   * Do not call this yourself. Pass the handle as the `signer` option of a function such as
   * `signDocument`, which calls it.
   *
   * @param message The signed part of a document's signature, a certificate, a CRL, a CSR or a token.
   * @throws `ERR_KEY_LOCKED` or `ERR_KEY_NOT_FOUND` if the key is locked, or was deleted.
   * @throws `ERR_WRONG_PURPOSE` if a key of this purpose does not sign such a message.
   */
  sign(message: Uint8Array): Promise<FreshBytes>;
}

/** Signs while its key is unlocked. It holds no secret. */
export type KeyHandle<Use extends Purpose = Purpose> = Use extends 'messages'
  ? MessageKey
  : SignerKey<Use>;

/**
 * Keys that a worker stores encrypted in IndexedDB. Calls run in order, and fail by rejecting. Any
 * call, and a handle's `sign`, can reject with `ERR_VAULT_CLOSED`, `ERR_WORKER_FAILED` or
 * `ERR_VAULT_UNAVAILABLE`, if the vault is closed, its worker stopped, or its storage fails.
 */
export interface Vault {
  /**
   * Describes each readable key, oldest first. Tampering with a stored key's details, such as its
   * label, is detected only when that key is unlocked.
   *
   * @throws `ERR_VAULT_CLOSED`, `ERR_WORKER_FAILED` or `ERR_VAULT_UNAVAILABLE` if the vault is
   *   closed, its worker stopped, or its storage fails.
   */
  list(): Promise<ListedKey[]>;
  /**
   * Makes a key, and resolves once it is safely stored. It is left unlocked.
   *
   * @param options Its `purpose` and `passphrase`, and optionally its `label` and `set`.
   * @throws `ERR_STORAGE_FULL` if there is no room. The other keys are unharmed.
   * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
   */
  createKey<Use extends Purpose>(options: CreateKeyOptions<Use>): Promise<KeyHandle<Use>>;
  /**
   * Stores a key that exists already. It is left unlocked.
   *
   * @param input A backup, or whatever `importSecretKey` takes.
   * @param options The `passphrase` to store it under and, for all but a backup, its `purpose`.
   * @throws `ERR_KEY_EXISTS` if the vault has it already. The error has its `fingerprint`.
   * @throws `ERR_WRONG_PASSPHRASE` if the input does not open.
   * @throws `ERR_WRONG_PURPOSE` if a backup has another purpose.
   * @throws `ERR_INVALID_FORMAT`, `ERR_INVALID_KEY` or `ERR_UNSUPPORTED_ALGORITHM` if the input is
   *   not a sound Picnic secret key.
   * @throws `ERR_STORAGE_FULL` if there is no room. The other keys are unharmed.
   * @throws `ERR_INVALID_ARGUMENT` for a bad, missing or unknown option.
   */
  importKey<Use extends Purpose>(
    input: KeyInput,
    options: ImportKeyOptions<Use>,
  ): Promise<KeyHandle<Use>>;
  /**
   * Lets a key sign in this tab. Its earlier handles work again too.
   *
   * @param fingerprint Names the key, as in `list()`.
   * @param passphrase The one that the key is stored under.
   * @throws `ERR_WRONG_PASSPHRASE` if it is wrong, or the record was changed.
   * @throws `ERR_KEY_NOT_FOUND` if the vault has no such key.
   * @throws `ERR_INVALID_FORMAT` if the record is damaged, or from a later version.
   * @throws `ERR_INVALID_ARGUMENT` for a malformed fingerprint or an empty passphrase.
   */
  unlock(fingerprint: string, passphrase: Passphrase): Promise<KeyHandle>;
  /**
   * Stores a key under another passphrase. It stays locked or unlocked in this tab, and is locked in
   * the others. Earlier backups keep the old passphrase.
   *
   * @param fingerprint Names the key, as in `list()`.
   * @param passphrase The one that the key is stored under.
   * @param newPassphrase Text or bytes, and not empty.
   * @throws `ERR_WRONG_PASSPHRASE` if `passphrase` is wrong, or the record was changed.
   * @throws `ERR_KEY_NOT_FOUND` if the vault has no such key.
   * @throws `ERR_INVALID_FORMAT` if the record is damaged, or from a later version.
   * @throws `ERR_STORAGE_FULL` if there is no room. The key stays as it was.
   * @throws `ERR_INVALID_ARGUMENT` for a malformed fingerprint or an empty passphrase.
   */
  changePassphrase(
    fingerprint: string,
    passphrase: Passphrase,
    newPassphrase: Passphrase,
  ): Promise<void>;
  /**
   * Gives a key another label. It stays locked or unlocked in this tab, and is locked in the others.
   * Earlier handles and backups keep the old label.
   *
   * @param fingerprint Names the key, as in `list()`.
   * @param label A name for people, of up to 200 characters. It may be empty.
   * @param passphrase The one that the key is stored under, which also protects its label.
   * @throws `ERR_WRONG_PASSPHRASE` if it is wrong, or the record was changed.
   * @throws `ERR_KEY_NOT_FOUND` if the vault has no such key.
   * @throws `ERR_INVALID_FORMAT` if the record is damaged, or from a later version.
   * @throws `ERR_STORAGE_FULL` if there is no room. The key stays as it was.
   * @throws `ERR_INVALID_ARGUMENT` for a malformed fingerprint, a bad label or an empty passphrase.
   */
  rename(fingerprint: string, label: string, passphrase: Passphrase): Promise<void>;
  /**
   * Wipes a key from this tab's worker. Leaving the page does so too.
   *
   * @param fingerprint Names the key. Without it, all are locked.
   * @throws `ERR_INVALID_ARGUMENT` if that is no fingerprint.
   */
  lock(fingerprint?: string): Promise<void>;
  /**
   * Removes a key for good, and in every tab. A key that is not there is no error.
   *
   * @param fingerprint Names the key, as in `list()`.
   * @throws `ERR_INVALID_ARGUMENT` if that is no fingerprint.
   */
  delete(fingerprint: string): Promise<void>;
  /**
   * Copies a key out, for `importKey`. The passphrase is needed even for an unlocked key.
   *
   * @param fingerprint Names the key, as in `list()`.
   * @param passphrase The one that the key is stored under.
   * @returns PEM text, encrypted under that passphrase.
   * @throws `ERR_WRONG_PASSPHRASE` if it is wrong, or the record was changed.
   * @throws `ERR_KEY_NOT_FOUND` if the vault has no such key.
   * @throws `ERR_INVALID_FORMAT` if the record is damaged, or from a later version.
   * @throws `ERR_INVALID_ARGUMENT` for a malformed fingerprint or an empty passphrase.
   */
  backup(fingerprint: string, passphrase: Passphrase): Promise<string>;
  /** Whether the browser has promised not to clear the keys when it runs short of space. */
  isPersistent(): Promise<boolean>;
  /** Lets earlier calls finish, locks all keys and ends the worker. */
  close(): Promise<void>;
}
