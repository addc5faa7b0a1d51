/** `npm run generate -- picture`: the app's verdict on a contract, as docs/demo.png. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { addTimestamp, attachDocument, signDocument } from 'picnic-pq/document';
import { exportPublicKey } from 'picnic-pq/keys';
import { createCrl } from 'picnic-pq/x509';
import type { Page } from 'puppeteer-core';
import { choose, fill, find, press, withApp } from '../../benchmarks/demo/app.ts';
import { keysOf, party } from '../formats/support/parties.ts';
import { createAuthority } from '../support/authority.ts';
import { sampleBytes } from '../support/helpers.ts';

const PICTURE = fileURLToPath(new URL('../../docs/demo.png', import.meta.url));
const SET = 'picnic-L1-FS';

// The picture shows today's date, so there is no --check.
parseArgs();

const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-picture-'));
process.once('exit', () => rmSync(folder, { recursive: true }));

const files = await makeFiles();
await withApp(async (page) => {
  await page.setViewport({ width: 900, height: 640 });
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'light' }]);
  await page.emulateTimezone('UTC');
  await (await page.createCDPSession()).send('Emulation.setLocaleOverride', { locale: 'en-GB' });
  await page.reload();

  await press(page, 'Trusted', 'link');
  await find(page, 'button', 'Add a file');
  await trust(page, files.root, 'Our office');
  await choose(page, files.list);
  await page.waitForSelector('::-p-text(current until)');
  await trust(page, files.supplier, 'The supplier');
  await trust(page, files.clock, 'Example Time', 'Time-stamps only');

  await page.click('nav [href="#verify"]');
  await find(page, 'button', 'Choose files');
  await choose(page, files.contract);
  await page.waitForSelector('#verdict ::-p-text(2 valid signatures)');
  await page.screenshot({ path: PICTURE, fullPage: true });
});
console.log('Wrote docs/demo.png');

async function makeFiles() {
  const own = (subject: string) => ({ keys: keysOf(subject, SET), subject });
  const root = await party('Root', undefined, { ...own('CN=Example Root'), ca: true });
  const accounts = await party('Accounts', root, own('CN=Accounts,O=Example Ltd'));
  const supplier = keysOf('Supplier', SET);
  const contract = sampleBytes('contract', 248_000);
  const addTo = await signDocument(contract, {
    secretKey: accounts.secretKey,
    certificates: [accounts.certificate],
    description: 'Supply contract, 2027',
  });
  const signature = await signDocument(contract, { secretKey: supplier.secretKey, addTo });
  const list = await createCrl({ issuer: root.certificate, secretKey: root.secretKey });
  const clock = createAuthority();
  const stamped = await addTimestamp(signature, clock.reply).finally(clock.close);
  return {
    root: save('office.crt', root.certificate),
    list: save('office.crl', list),
    supplier: save('supplier.pub', exportPublicKey(supplier.publicKey, 'pem')),
    clock: save('time.crt', clock.root),
    contract: save(
      'contract.pdf.p7m',
      await (await attachDocument(contract, stamped)).arrayBuffer(),
    ),
  };
}

function save(name: string, contents): string {
  const path = join(folder, name);
  writeFileSync(path, Buffer.from(contents));
  return path;
}

async function trust(page: Page, file: string, name: string, role?: string): Promise<void> {
  await choose(page, file);
  await fill(page, 'Your name for it', name);
  if (role) {
    await page.click(`dialog ::-p-text(${role})`);
  }
  await press(page, 'Trust it');
  await page.waitForSelector('dialog', { hidden: true });
}
