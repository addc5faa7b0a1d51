/** Changing a key's passphrase or its label. */

import { fingerprint, verify } from 'picnic-pq';
import { keysOf } from '../formats/support/parties.ts';
import { expectRejection, utf8 } from '../support/helpers.ts';
import { openTestVault } from './in-process.ts';

const passphrase = 'caf\u00e9 au lait';
const message = utf8('A message');
const context = utf8('tests');
const { secretKey, publicKey } = keysOf('vault');
const name = fingerprint(publicKey);

async function twoTabs() {
  const { vault, records } = await openTestVault();
  const key = await vault.importKey(secretKey, { purpose: 'messages', passphrase, label: 'Mine' });
  return { vault, records, key, otherTab: (await openTestVault(records)).vault };
}

/** Runs `work` after the next call has read its record, and before it writes the new one. */
function beforeTheNextWrite(work: () => Promise<unknown>) {
  const encrypt = crypto.subtle.encrypt.bind(crypto.subtle);
  jest.spyOn(crypto.subtle, 'encrypt').mockImplementationOnce(async (...values) => {
    await work();
    return encrypt(...values);
  });
}

afterEach(() => jest.restoreAllMocks());

test('a new passphrase replaces the old, and locks the key only in other tabs', async () => {
  const { vault, key, otherTab } = await twoTabs();
  const [before] = await vault.list();
  await otherTab.unlock(name, passphrase);
  await vault.changePassphrase(name, passphrase, utf8('new'));

  expect(await vault.list()).toEqual([before]);
  expect(verify(await key.sign(message, { context }), message, publicKey, { context })).toBe(true);
  expect(await otherTab.list()).toEqual([{ ...before, locked: true }]);
  await expectRejection(() => otherTab.unlock(name, passphrase), 'ERR_WRONG_PASSPHRASE');
  expect(await otherTab.unlock(name, 'new')).toMatchObject({ publicKey });
});

test("a new label unlocks nothing, and keeps the passphrase's bytes", async () => {
  const { vault, otherTab } = await twoTabs();
  const [before] = await otherTab.list();
  await otherTab.rename(name, 'Ours', passphrase.normalize('NFD'));
  expect(await otherTab.list()).toEqual([{ ...before, label: 'Ours', locked: true }]);
  expect(await vault.unlock(name, utf8(passphrase))).toMatchObject({ label: 'Ours' });

  await vault.rename(name, '', passphrase);
  expect(await vault.list()).toMatchObject([{ label: '', locked: false }]);
});

test('a call that is refused changes nothing', async () => {
  const { vault, records } = await twoTabs();
  const record = records.get(name);
  const absent = fingerprint(keysOf('absent').publicKey);
  for (const [call, code] of [
    [() => vault.changePassphrase(name, 'wrong', 'new'), 'ERR_WRONG_PASSPHRASE'],
    [() => vault.changePassphrase(name, passphrase, ''), 'ERR_INVALID_ARGUMENT'],
    [() => vault.changePassphrase(name, passphrase), 'ERR_INVALID_ARGUMENT'],
    [() => vault.changePassphrase(absent, passphrase, 'new'), 'ERR_KEY_NOT_FOUND'],
    [() => vault.rename(name, 'Ours', 'wrong'), 'ERR_WRONG_PASSPHRASE'],
    [() => vault.rename(name, undefined, passphrase), 'ERR_INVALID_ARGUMENT'],
    [() => vault.rename(name, 'a'.repeat(201), passphrase), 'ERR_INVALID_ARGUMENT'],
    [() => vault.rename('Mine', 'Ours', passphrase), 'ERR_INVALID_ARGUMENT'],
  ]) {
    await expectRejection(call, code);
  }
  expect(records.get(name)).toBe(record);
  expect(await vault.list()).toMatchObject([{ locked: false }]);
});

test("another tab's new label is kept by a change of passphrase", async () => {
  const { vault, otherTab } = await twoTabs();
  beforeTheNextWrite(() => otherTab.rename(name, 'Ours', passphrase));
  await vault.changePassphrase(name, passphrase, 'new');
  expect(await vault.unlock(name, 'new')).toMatchObject({ label: 'Ours' });
});

test("another tab's new passphrase is not undone", async () => {
  const { vault, otherTab } = await twoTabs();
  beforeTheNextWrite(() => otherTab.changePassphrase(name, passphrase, 'new'));
  await expectRejection(() => vault.rename(name, 'Ours', passphrase), 'ERR_WRONG_PASSPHRASE');
  expect(await vault.unlock(name, 'new')).toMatchObject({ label: 'Mine' });
});

test('a key that another tab deletes does not come back', async () => {
  const { vault, records, otherTab } = await twoTabs();
  beforeTheNextWrite(() => otherTab.delete(name));
  await expectRejection(() => vault.rename(name, 'Ours', passphrase), 'ERR_KEY_NOT_FOUND');
  expect(records.size).toBe(0);
});

test('the decrypted key is wiped, whether or not the change succeeds', async () => {
  const { otherTab } = await twoTabs();
  const decrypt = jest.spyOn(crypto.subtle, 'decrypt');
  await expectRejection(
    () => otherTab.changePassphrase(name, passphrase, ''),
    'ERR_INVALID_ARGUMENT',
  );
  await otherTab.changePassphrase(name, passphrase, 'new');

  const buffers = await Promise.all(decrypt.mock.results.map(({ value }) => value));
  const wiped = new Uint8Array(secretKey.length);
  expect(buffers.map((buffer) => new Uint8Array(buffer))).toEqual([wiped, wiped]);
});
