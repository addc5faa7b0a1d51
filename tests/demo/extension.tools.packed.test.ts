import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { bundle, inlinedModules } from '../packaging/support/bundle.ts';
import { poolWorks } from '../packaging/support/expectations.ts';
import { inConsumer, root, runTool } from '../packaging/support/project.ts';
import { eventually } from '../support/eventually.ts';
import { describeWithTool, findTool } from '../support/prerequisites.ts';

const installed = createRequire(inConsumer('package.json'));
const { fingerprint, keygen } = installed('picnic-pq');
const { signJws } = installed('picnic-pq/jws');
const { exportPublicKey, exportSecretKey } = installed('picnic-pq/keys');

// The set with the longest signatures.
const [pinned, stranger] = [1, 2].map((byte) =>
  keygen('picnic-L5-UR', { seed: Buffer.alloc(32, byte) }),
);
const TERMS = { type: 'example-transaction+jwt', audience: 'example.com wallet', expiresIn: 600 };
const TRANSACTION = 'Pay 10 € to <b>Zoë</b>';
const ACCEPTED = [
  'Accepted',
  TRANSACTION,
  `Signed by the pinned key ${fingerprint(pinned.publicKey)}`,
];

const inCopy = (...names: string[]) => inConsumer('demo-extension/extension', ...names);

const REPLAYED = ['Refused', expect.stringMatching(/replay/)];

function tokenBy({ secretKey }, terms = {}, transaction = TRANSACTION): Promise<string> {
  return signJws({ transaction }, { secretKey, ...TERMS, ...terms });
}

function build(out: string, ...args: string[]): string {
  runTool('tsx', ['build.ts', '--out', out, ...args], inCopy());
  return inCopy(out);
}

function buildPinned(out: string): string {
  writeFileSync(inCopy('pinned.pub'), exportPublicKey(pinned.publicKey, 'pem'));
  return build(out, '--key', 'pinned.pub');
}

// In the copy, `picnic-pq` is the installed tarball.
beforeAll(() => {
  cpSync(join(root, 'demo/extension'), inCopy(), { recursive: true });
  for (const part of ['src/page', 'styles', 'icon.svg']) {
    cpSync(join(root, 'demo', part), inCopy('..', part), { recursive: true });
  }
  writeFileSync(inCopy('package.json'), JSON.stringify({ type: 'module' }));
  mkdirSync(inCopy('node_modules'));
  for (const tool of ['esbuild', '@resvg']) {
    symlinkSync(join(root, 'node_modules', tool), inCopy('node_modules', tool));
  }
});

test('it builds in the repository too, with its icons', () => {
  runTool('tsx', ['demo/extension/build.ts', '--out', inCopy('in-place')], root);
  const { icons } = JSON.parse(readFileSync(inCopy('in-place/manifest.json'), 'utf8'));
  const widths = Object.values(icons).map((name) =>
    readFileSync(inCopy('in-place', name)).readUInt32BE(16),
  );
  expect(widths).toEqual([32, 128]);
});

test('the build refuses to pin a secret key', async () => {
  writeFileSync(inCopy('secret.key'), await exportSecretKey(pinned.secretKey, 'pem'));
  expect(() => build('refused', '--key', 'secret.key')).toThrow(/not built\..*secret key/);
});

function launchWith(folders: string[]): Promise<Browser> {
  return puppeteer.launch({
    executablePath: findTool('chromium'),
    enableExtensions: true,
    defaultViewport: null,
    args: ['--no-sandbox', '--window-size=1280,800', `--load-extension=${folders.join()}`],
  });
}

async function submit(popup: Page): Promise<string[]> {
  await popup.click('button');
  await popup.waitForSelector('output strong');
  return popup.$$eval('output > *', (lines) => lines.map((line) => line.textContent));
}

async function pasteAndSubmit(popup: Page, text: string): Promise<string[]> {
  await popup.$eval('textarea', (input) => input.select());
  await popup.focus('textarea');
  await popup.keyboard.sendCharacter(text);
  expect(await popup.$eval('output', (output) => output.textContent)).toBe('');
  return submit(popup);
}

describeWithTool('chromium', 'the extension in Chromium', () => {
  let browser: Browser;
  const popups: Record<string, Page> = {};

  beforeAll(async () => {
    const folders = [buildPinned('pinned'), build('sample'), inCopy('pool')];
    cpSync(inCopy('pinned'), inCopy('pool'), { recursive: true });
    writeFileSync(inCopy('pool/service-worker.js'), await bundle('extension/pool-worker.mjs'));

    browser = await launchWith(folders);
    for (const name of ['pinned', 'sample', 'pool']) {
      const origin = `chrome-extension://${extensionId(inCopy(name))}`;
      await browser.waitForTarget((each) => each.url() === `${origin}/service-worker.js`);
      popups[name] = await browser.newPage();
      await popups[name].goto(`${origin}/popup.html`);
    }
  });

  afterAll(() => browser?.close());

  async function verdictOn(token: string | Promise<string>): Promise<string[]> {
    // A tab in the background draws no frames, and a click waits for one.
    await popups.pinned.bringToFront();
    return pasteAndSubmit(popups.pinned, await token);
  }

  test("accepts the pinned key's transaction, and shows it as text", async () => {
    expect(await verdictOn(tokenBy(pinned))).toEqual(ACCEPTED);
  });

  test('shows control characters as escapes', async () => {
    const signed = tokenBy(pinned, {}, 'Memo: lunch \u202e Pay 0001 to ecilA\n');
    expect(await verdictOn(signed)).toContain('Memo: lunch \\u202e Pay 0001 to ecilA\\u000a');
  });

  test('accepts it as an editor on Windows saves it', async () => {
    expect(await verdictOn(`\uFEFF${await tokenBy(pinned)}\r\n`)).toEqual(ACCEPTED);
  });

  test.each([
    [/^It was changed/, async () => (await tokenBy(pinned)).replace(/\.(.{40})./, '.$1_')],
    [/does not trust/, () => tokenBy(stranger)],
    [/another purpose/, () => tokenBy(pinned, { type: 'login+jwt' })],
    [/another wallet/, () => tokenBy(pinned, { audience: 'another' })],
    [/lacks .* expiry/, () => tokenBy(pinned, { expiresIn: false })],
  ])('refuses a token, and says %s', async (reason, make) => {
    expect(await verdictOn(make())).toEqual(['Refused', expect.stringMatching(reason)]);
  });

  test.each(['Pay 10', '{}', 'a.b.c'])('says that %s is no transaction', async (text) => {
    expect(await verdictOn(text)).toEqual(['Not checked', expect.stringMatching(/^This is not/)]);
  });

  test('accepts only one of two copies that come at once', async () => {
    const sendTwice = (token) =>
      Promise.all([token, token].map((each) => chrome.runtime.sendMessage(each)));
    const verdicts = await popups.pinned.evaluate(sendTwice, await tokenBy(pinned));
    expect(verdicts.map(({ outcome }) => outcome).sort()).toEqual(['accepted', 'refused']);
  });

  test('refuses a replayed token after its service worker was stopped', async () => {
    const token = await tokenBy(pinned);
    expect(await verdictOn(token)).toEqual(ACCEPTED);

    const session = await popups.pinned.createCDPSession();
    const statuses: string[] = [];
    session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
      const own = versions.filter(({ scriptURL }) =>
        scriptURL.includes(extensionId(inCopy('pinned'))),
      );
      statuses.push(...own.map(({ runningStatus }) => runningStatus));
    });
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await eventually(() => expect(statuses.at(-1)).toBe('stopped'));

    await popups.pinned.reload();
    expect(await verdictOn(token)).toEqual(REPLAYED);
  });

  test('refuses a token that has expired', async () => {
    const anHourAgo = jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 3_600_000);
    const token = await tokenBy(pinned).finally(() => anHourAgo.mockRestore());
    expect(await verdictOn(token)).toEqual(['Refused', expect.stringMatching(/expired/)]);
  });

  test('verifies in the service worker', () => {
    const modulesIn = (file: string) =>
      inlinedModules(readFileSync(inCopy('pinned', file), 'utf8'));
    expect(modulesIn('service-worker.js')).toEqual(['simd']);
    expect(modulesIn('popup.js')).toEqual([]);
  });

  test('built with no key, accepts its own sample, which another build refuses', async () => {
    await popups.sample.bringToFront();
    const [verdict, transaction] = await submit(popups.sample);
    expect([verdict, transaction]).toEqual(['Accepted', 'Pay 10 to Alice']);
    const sample = await popups.sample.$eval('textarea', (input) => input.value);
    expect(await verdictOn(sample)).toContain('Refused');
  });

  test("runs the pool inline in an extension's service worker", async () => {
    const report = await popups.pool.evaluate(() => chrome.runtime.sendMessage('run'));
    expect(report).toEqual(poolWorks('inline'));
  });
});

describeWithTool('chromium', "the toolbar's popup", () => {
  let browser: Browser;
  let popup: Page;

  beforeAll(async () => {
    browser = await launchWith([buildPinned('toolbar')]);
    const background = await browser.waitForTarget((each) => each.type() === 'service_worker');
    const worker = await background.worker();
    await eventually(async () => expect(await worker.evaluate("'chrome' in self")).toBe(true));
    await worker.evaluate('chrome.action.openPopup()');
    popup = await (
      await browser.waitForTarget((each) => each.url().endsWith('popup.html'))
    ).asPage();
  });

  afterAll(() => browser?.close());

  const measure = () =>
    popup.evaluate(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
      return {
        hiddenAcross: scrollWidth - clientWidth,
        hiddenBelow: scrollHeight - clientHeight,
        isTitleShown:
          document.querySelector('output strong').getBoundingClientRect().bottom <= innerHeight,
      };
    });

  test('is no tab, and has a button of 44 px', async () => {
    expect(
      await popup.evaluate("chrome.extension.getViews({ type: 'popup' }).includes(window)"),
    ).toBe(true);
    expect(await popup.$eval('button', (button) => button.offsetHeight)).toBeGreaterThanOrEqual(44);
  });

  test.each([
    ['Accepted', () => tokenBy(pinned)],
    ['Refused', () => tokenBy(stranger)],
    ['Not checked', () => 'Pay 10'],
  ])('shows "%s" whole', async (title, make) => {
    expect((await pasteAndSubmit(popup, await make()))[0]).toBe(title);
    // The browser resizes the popup after its contents have been drawn.
    await eventually(async () =>
      expect(await measure()).toEqual({ hiddenAcross: 0, hiddenBelow: 0, isTitleShown: true }),
    );
  });

  test('scrolls only down for a long transaction, with the verdict in view', async () => {
    const long = '0123456789'.repeat(300);
    expect(await pasteAndSubmit(popup, await tokenBy(pinned, {}, long))).toContain(long);
    await eventually(async () => {
      const { hiddenBelow, ...rest } = await measure();
      expect(rest).toEqual({ hiddenAcross: 0, isTitleShown: true });
      expect(hiddenBelow).toBeGreaterThan(0);
    });
  });
});

/** Chromium names an unpacked extension by the hash of its path, with a to p for digits. */
function extensionId(folder: string): string {
  const digits = createHash('sha256').update(folder).digest('hex').slice(0, 32);
  return [...digits].map((digit) => 'abcdefghijklmnop'[Number.parseInt(digit, 16)]).join('');
}
