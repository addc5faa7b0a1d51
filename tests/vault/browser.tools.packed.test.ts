import { bundle } from '../packaging/support/bundle.ts';
import {
  type Site,
  STRICT_POLICY,
  viteSite,
  webpackSite,
  withSite,
  withViteServer,
} from '../packaging/support/sites.ts';
import { describeInBrowsers } from '../support/browsers/describe.ts';
import { eventually } from '../support/eventually.ts';

const SECRET_KEY = [
  ...Buffer.from(require('../operations/fixtures/stored-formats.json').keys[0].secretKey, 'hex'),
];

describeInBrowsers('the vault', (openPage, browserName) => {
  let site: Site;

  beforeAll(async () => {
    site = {
      '/page.mjs': await bundle('vault/page.mjs'),
      '/picnic-vault-worker.js': await bundle('picnic-pq/vault/worker'),
    };
  });

  async function openTab(url: string) {
    const driver = await openPage(url);
    await eventually(async () => expect(await driver.evaluate("'add' in self")).toBe(true));
    /** Calls a function in the page, given its name or its source. */
    const call = (script, ...args) => driver.evaluate(`(${script})(...${JSON.stringify(args)})`);
    return {
      driver,
      call,
      add: (...args) => call('add', ...args),
      change: (...args) => call('changeTheKey', ...args),
      signWithAll: () => call('signWithAll'),
    };
  }

  async function signInTwoVisits(url: string) {
    const first = await (await openTab(url)).add('first');
    return first === 'first' ? (await openTab(url)).signWithAll() : first;
  }

  test.each([
    ["Vite's dev server", () => withViteServer('vault', signInTwoVisits)],
    ['Vite', () => withSite(viteSite('vault'), signInTwoVisits)],
    ['webpack', () => withSite(webpackSite('vault/page.mjs'), signInTwoVisits)],
    ['esbuild, given the script', () => withSite(site, signInTwoVisits)],
  ])('keeps a key with %s', async (_, visit) => {
    expect(await visit()).toEqual(['first']);
  });

  test('gives a code when esbuild drops the script, or the policy blocks it', async () => {
    const dropped = { '/page.mjs': site['/page.mjs'] };
    expect(await withSite(dropped, signInTwoVisits)).toBe('ERR_VAULT_UNAVAILABLE');
    expect(await withSite(site, signInTwoVisits, `${STRICT_POLICY}; worker-src 'none'`)).toBe(
      'ERR_VAULT_UNAVAILABLE',
    );
  });

  test('asks for persistence when a key is made or imported, and waits for no answer', () =>
    withSite(site, async (url) => {
      const tab = await openTab(url);
      await tab.call(ignorePersistenceRequests);
      expect(await tab.add('made')).toBe('made');
      expect(await tab.add('imported', SECRET_KEY)).toBe('imported');
      expect(await tab.call(() => self.persistenceRequests)).toBe(2);
      expect(await tab.call('isPersistent')).toBe(false);
    }));

  test('keeps a key where there is no navigator.storage', () =>
    withSite(site, async (url) => {
      const tab = await openTab(url);
      await tab.call(() => delete Navigator.prototype.storage);
      expect(await tab.add('made')).toBe('made');
      expect(await tab.call('isPersistent')).toBe(false);
    }));

  test('two tabs that write at once lose no key, and replace none', () =>
    withSite(site, async (url) => {
      const tabs = [await openTab(url), await openTab(url)];
      expect(await Promise.all(tabs.map((tab, at) => tab.add(`tab ${at}`)))).toEqual([
        'tab 0',
        'tab 1',
      ]);
      const imports = await Promise.all(tabs.map((tab) => tab.add('shared', SECRET_KEY)));
      expect(imports.sort()).toEqual(['ERR_KEY_EXISTS', 'shared']);
      expect((await tabs[0].signWithAll()).sort()).toEqual(['shared', 'tab 0', 'tab 1']);
    }));

  test('of two tabs that change a passphrase at once, one does and the other is told', () =>
    withSite(site, async (url) => {
      const tabs = [await openTab(url), await openTab(url)];
      await tabs[0].add('old');
      const outcomes = await Promise.all(
        tabs.map((tab, at) => tab.change('changePassphrase', 'a passphrase', `tab ${at}`)),
      );
      expect([...outcomes].sort()).toEqual(['ERR_WRONG_PASSPHRASE', 'done']);

      const winner = `tab ${outcomes.indexOf('done')}`;
      expect(await tabs[0].change('rename', 'new', winner)).toBe('done');
      expect(await tabs[1].change('changePassphrase', winner, 'a passphrase')).toBe('done');
      expect(await tabs[0].signWithAll()).toEqual(['new']);
    }));

  // Skipped in WebKit: WebDriver has no command that lowers a quota.
  const testOverCdp = browserName === 'chromium' ? test : test.skip;

  testOverCdp('a full quota refuses the new key and keeps the old', () =>
    withSite(site, async (url) => {
      const tab = await openTab(url);
      const tools = await tab.driver.page.createCDPSession();
      const origin = new URL(url).origin;
      await tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
      expect(await tab.add('old')).toBe('old');
      await tab.call(fillStorage);
      expect(await tab.add('new')).toBe('ERR_STORAGE_FULL');
      expect(await tab.signWithAll()).toEqual(['old']);
    }),
  );

  test('a write that stalls gives a code', () =>
    withSite(site, async (url) => {
      const tab = await openTab(url);
      await tab.add('old');
      await tab.call(holdTheStore);
      expect(await tab.add('new')).toBe('ERR_VAULT_UNAVAILABLE');
      await tab.driver.reload();
      expect(await tab.signWithAll()).toEqual(['old']);
    }));

  test('a reload during a write keeps the old key, and nothing of the new', () => {
    const worker = `(${stallSecondWrite})();\n${site['/picnic-vault-worker.js']}`;
    return withSite({ ...site, '/picnic-vault-worker.js': worker }, async (url) => {
      const tab = await openTab(url);
      expect(await tab.add('old')).toBe('old');
      expect(await tab.call(addUntilStalled)).toEqual({ keysInTransaction: 2 });
      await tab.driver.reload();
      expect(await tab.signWithAll()).toEqual(['old']);
    });
  });
});

/** Runs in the worker. Once the second record is put, its transaction is kept from committing. */
function stallSecondWrite() {
  const { put } = IDBObjectStore.prototype;
  let writes = 0;
  IDBObjectStore.prototype.put = function (...args) {
    const request = put.apply(this, args);
    if (++writes === 2) {
      const spin = () => this.count().addEventListener('success', spin);
      spin();
      this.count().onsuccess = ({ target }) =>
        new BroadcastChannel('stalled').postMessage({ keysInTransaction: target.result });
    }
    return request;
  };
}

/** Gives the worker's report, or else how the write ended. */
function addUntilStalled() {
  return new Promise((resolve) => {
    new BroadcastChannel('stalled').onmessage = ({ data }) => resolve(data);
    self.add('new').then(resolve);
  });
}

function ignorePersistenceRequests() {
  self.persistenceRequests = 0;
  StorageManager.prototype.persist = () => {
    self.persistenceRequests++;
    return new Promise(() => {});
  };
}

async function fillStorage() {
  const opening = indexedDB.open('ballast');
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore('ballast', { autoIncrement: true });
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  for (let size = 60_000; size > 10; ) {
    const transaction = opening.result.transaction('ballast', 'readwrite');
    transaction.objectStore('ballast').add(crypto.getRandomValues(new Uint8Array(size)));
    const fitted = await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    size = fitted ? size : Math.floor(size / 2);
  }
}

// The names are those of stored vaults, and so must never change.
function holdTheStore() {
  const opening = indexedDB.open('picnic-pq vault: default');
  return new Promise((resolve) => {
    opening.onsuccess = () => {
      const keys = opening.result.transaction('keys').objectStore('keys');
      const spin = () => keys.count().addEventListener('success', spin);
      spin();
      resolve();
    };
  });
}
