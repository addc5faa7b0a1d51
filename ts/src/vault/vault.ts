import { createWorker as createBundledWorker } from '#vault-worker';
import { type Bytes, copy, toBytes } from '../arguments/bytes.ts';
import { checkFunction } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import type { KeyInput } from '../formats/keys/jwk.ts';
import { schemeNamed } from '../parameter-sets.ts';
import {
  checkFingerprint,
  checkLabel,
  checkPurpose,
  keyTextOrCopy,
  textOrCopy,
} from './arguments.ts';
import { Connection } from './connection.ts';
import type { KeyInfo, Purpose } from './protocol.ts';
import type {
  CreateKeyOptions,
  ImportKeyOptions,
  KeyHandle,
  Vault,
  VaultOptions,
} from './types.ts';

/**
 * Starts a worker that keeps keys for a web page, which holds only their handles. The page must be
 * served over HTTPS or from localhost.
 *
 * @param options The vault's `name`, and `createWorker` where a bundler does not find the script.
 * @throws `ERR_VAULT_UNAVAILABLE` if there is no worker or no IndexedDB: in Node, or if the script
 *   or the storage is blocked.
 * @throws `ERR_WORKER_FAILED` if the worker stops after it has started.
 * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
 * @example
 * ```js
 * import { verify } from 'picnic-pq';
 * import { openVault } from 'picnic-pq/vault';
 *
 * const vault = await openVault();
 * const key = await vault.createKey({ purpose: 'messages', passphrase: 'ask the user' });
 *
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * const context = new TextEncoder().encode('example.com payment v1');
 * const signature = await key.sign(message, { context });
 * verify(signature, message, key.publicKey, { context }); // => true
 * await vault.close();
 * ```
 */
export async function openVault(options: VaultOptions = {}): Promise<Vault> {
  const checked = checkOptions(options, ['name', 'createWorker']);
  const { name = 'default', createWorker = createBundledWorker } = checked;
  checkFunction(createWorker, 'createWorker');
  if (typeof name !== 'string') {
    throw invalidArgument('name must be a string.');
  }
  const vault = createVault(() => new Connection(createWorker, name));
  try {
    await vault.list();
  } catch (error) {
    await vault.close();
    throw error;
  }
  return vault;
}

function createVault(connect: () => Connection): Vault {
  const closed = () => new PicnicError('ERR_VAULT_CLOSED', 'The vault is closed. Open it again.');
  let connection = connect();
  let closing: Promise<void> | undefined;

  /** One that has died is replaced. */
  function worker(): Connection {
    if (closing) {
      throw closed();
    }
    if (!connection.isOpen) {
      connection = connect();
    }
    return connection;
  }

  function handleFor<Use extends Purpose>(info: KeyInfo): KeyHandle<Use> {
    const sign = async (message: Bytes, options: { context?: Bytes } = {}) => {
      const { context } = checkOptions(options, ['context']);
      return worker().call('sign', {
        fingerprint: info.fingerprint,
        message: copy(toBytes(message, 'message')),
        context: context === undefined ? undefined : copy(toBytes(context, 'context')),
      });
    };
    return { ...info, sign } as KeyHandle<Use>;
  }

  /** A worker that has died holds no key, so none is started for this. */
  async function lockAll(): Promise<void> {
    if (connection.isOpen) {
      await Promise.allSettled([connection.call('lock', { fingerprint: undefined })]);
    }
  }

  async function close(): Promise<void> {
    globalThis.removeEventListener?.('pagehide', lockAll);
    await lockAll();
    connection.end(closed());
  }

  // The back/forward cache keeps the worker of a page that the user has left.
  globalThis.addEventListener?.('pagehide', lockAll);

  return {
    list: async () => worker().call('list', {}),

    async createKey<Use extends Purpose>(options: CreateKeyOptions<Use>) {
      const checked = checkOptions(options, ['purpose', 'passphrase', 'label', 'set']);
      const { purpose, passphrase, label = '', set = 'picnic-L1-FS' } = checked;
      const info = await worker().call('createKey', {
        set: schemeNamed(set).set.name,
        purpose: checkPurpose(purpose),
        label: checkLabel(label),
        passphrase: textOrCopy(passphrase, 'passphrase'),
      });
      askForPersistence();
      return handleFor<Use>(info);
    },

    async importKey<Use extends Purpose>(input: KeyInput, options: ImportKeyOptions<Use>) {
      const checked = checkOptions(options, ['purpose', 'passphrase', 'inputPassphrase', 'label']);
      const { purpose, passphrase, inputPassphrase = passphrase, label = '' } = checked;
      const info = await worker().call('importKey', {
        purpose: purpose === undefined ? undefined : checkPurpose(purpose),
        label: checkLabel(label),
        passphrase: textOrCopy(passphrase, 'passphrase'),
        inputPassphrase: textOrCopy(inputPassphrase, 'inputPassphrase'),
        input: keyTextOrCopy(input),
      });
      askForPersistence();
      return handleFor<Use>(info);
    },

    unlock: async (fingerprint, passphrase) =>
      handleFor(await worker().call('unlock', credentials(fingerprint, passphrase))),

    changePassphrase: async (fingerprint, passphrase, newPassphrase) =>
      worker().call('changePassphrase', {
        ...credentials(fingerprint, passphrase),
        newPassphrase: textOrCopy(newPassphrase, 'newPassphrase'),
      }),

    rename: async (fingerprint, label, passphrase) =>
      worker().call('rename', {
        label: checkLabel(label),
        ...credentials(fingerprint, passphrase),
      }),

    lock: async (fingerprint) =>
      worker().call('lock', {
        fingerprint: fingerprint === undefined ? undefined : checkFingerprint(fingerprint),
      }),

    delete: async (fingerprint) =>
      worker().call('delete', { fingerprint: checkFingerprint(fingerprint) }),

    backup: async (fingerprint, passphrase) =>
      worker().call('backup', credentials(fingerprint, passphrase)),

    isPersistent: async () => (await globalThis.navigator?.storage?.persisted?.()) === true,

    close() {
      closing ??= close();
      return closing;
    },
  };
}

function credentials(fingerprint: unknown, passphrase: unknown) {
  return {
    fingerprint: checkFingerprint(fingerprint),
    passphrase: textOrCopy(passphrase, 'passphrase'),
  };
}

/** Not awaited, because Firefox asks the user, who may never answer. */
function askForPersistence(): void {
  globalThis.navigator?.storage?.persist?.().catch(() => {});
}
