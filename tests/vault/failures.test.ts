/** The vault reports a failure as what it is. */

import { openVault } from 'picnic-pq/vault';
import { expectRejection } from '../support/helpers.ts';
import { openTestVault } from './in-process.ts';

const options = { purpose: 'messages', passphrase: 'right' };

afterEach(() => jest.restoreAllMocks());

test("a fault of the platform's decryption is no wrong passphrase", async () => {
  const { vault } = await openTestVault();
  const { fingerprint } = await vault.createKey(options);
  jest.spyOn(crypto.subtle, 'decrypt').mockRejectedValue(new TypeError('Not a BufferSource'));
  await expectRejection(() => vault.unlock(fingerprint, 'right'), 'ERR_WORKER_FAILED', /TypeError/);
});

test("a JWK's own error is passed on", async () => {
  const { vault } = await openTestVault();
  const error = new Error('The getter failed.');
  const jwk = {
    get kty() {
      throw error;
    },
  };
  await expect(vault.importKey(jwk, options)).rejects.toBe(error);
});

test('a set that is null is refused', async () => {
  const { vault } = await openTestVault();
  await expectRejection(() => vault.createKey({ ...options, set: null }), 'ERR_INVALID_ARGUMENT');
});

test("another vault's worker is refused, and goes on serving that vault", async () => {
  const { vault, workers } = await openTestVault();
  const createWorker = () => workers[0];
  await expectRejection(() => openVault({ createWorker }), 'ERR_VAULT_UNAVAILABLE');
  expect(await vault.list()).toEqual([]);
});
