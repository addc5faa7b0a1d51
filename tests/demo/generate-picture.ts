/** `npm run generate -- picture`: the app's verdict on a contract, as docs/demo.png. */

import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { addTimestamp, attachDocument, signDocument } from 'picnic-pq/document';
import { exportPublicKey } from 'picnic-pq/keys';
import { createCrl } from 'picnic-pq/x509';
import type { Page } from 'playwright-core';
import { press, withApp } from '../../benchmarks/demo/app.ts';
import { keysOf, party } from '../formats/support/parties.ts';
import { createAuthority } from '../support/authority.ts';
import { sampleBytes } from '../support/helpers.ts';

const PICTURE = fileURLToPath(new URL('../../docs/demo.png', import.meta.url));
const SET = 'picnic-L1-FS';
const VIEW = {
  viewport: { width: 900, height: 640 },
  colorScheme: 'light',
  locale: 'en-GB',
  timezoneId: 'UTC',
} as const;

// The picture shows today's date, so there is no --check.
parseArgs();

const files = await makeFiles();
await withApp(async (page) => {
  await page.getByRole('link', { name: 'Trusted' }).click();
  await trust(page, files.root, 'Our office');
  await choose(page, files.list);
  await page.getByText('current until').waitFor();
  await trust(page, files.supplier, 'The supplier');
  await trust(page, files.clock, 'Example Time', 'Time-stamps only');

  await page.getByRole('link', { name: 'Verify' }).click();
  await page.getByRole('button', { name: 'Choose files' }).waitFor();
  await choose(page, files.contract);
  await page.getByRole('heading', { name: '2 valid signatures' }).waitFor();
  await page.screenshot({ path: PICTURE, fullPage: true });
}, VIEW);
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
    root: upload('office.crt', root.certificate),
    list: upload('office.crl', list),
    supplier: upload('supplier.pub', exportPublicKey(supplier.publicKey, 'pem')),
    clock: upload('time.crt', clock.root),
    contract: upload(
      'contract.pdf.p7m',
      await (await attachDocument(contract, stamped)).arrayBuffer(),
    ),
  };
}

function upload(name: string, contents) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) };
}

function choose(page: Page, file): Promise<void> {
  return page.setInputFiles('.drop-zone input', file);
}

async function trust(page: Page, file, name: string, role?: string): Promise<void> {
  await choose(page, file);
  await page.getByLabel('Your name for it').fill(name);
  if (role) {
    await page.getByLabel(role).check();
  }
  await press(page, 'Trust it');
  await page.locator('dialog').waitFor({ state: 'detached' });
}
