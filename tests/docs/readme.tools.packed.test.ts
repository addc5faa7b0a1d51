/** The README's three programs, each given only the names that it leaves to the reader. */

import { writeFileSync } from 'node:fs';
import { Folder } from '../command/support/folder.ts';
import { bundle } from '../packaging/support/bundle.ts';
import { run } from '../packaging/support/project.ts';
import { withSite } from '../packaging/support/sites.ts';
import { describeWithBrowser, pagesIn, reportIn } from '../support/browsers/describe.ts';
import { examplesOf } from './pages.ts';

const [backend, page, wallet] = examplesOf('README.md', 'js fragment');

describe("the README's backend and wallet", () => {
  const folder = new Folder();

  function runProgram(code: string): string {
    writeFileSync(folder.path('program.mjs'), code);
    return run(process.execPath, ['program.mjs'], folder.directory).trim();
  }

  const runWallet = (keyFile: string, token: string) =>
    runProgram(`const BANK_PUB = \`${folder.read(keyFile)}\`, token = '${token}';\n${wallet}`);

  test("agree on the bank's token, and on no other key", () => {
    folder.succeed('keygen --out bank');
    folder.succeed('keygen --out other');
    const token = runProgram(`${backend}\nconsole.log(token);`);
    expect(runWallet('bank.pub', token)).toBe('Pay 10 to Alice');
    expect(() => runWallet('other.pub', token)).toThrow('ERR_WRONG_SIGNER');
  });
});

describeWithBrowser('chromium', "the README's page", () => {
  const folder = new Folder();
  const openPage = pagesIn('chromium');

  const before = "const file = new Blob(['A contract.']), passphrase = 'a long passphrase';";
  const after = `
    const bytes = [...new Uint8Array(await signed.arrayBuffer())];
    const output = document.body.appendChild(document.createElement('output'));
    output.textContent = JSON.stringify({ bytes, publicKeyFile });`;

  test('signs with one key on two visits, and the command verifies it', async () => {
    folder.write('page.mjs', [before, page, after].join('\n'));
    const site = {
      '/page.mjs': await bundle(folder.path('page.mjs')),
      '/picnic-vault-worker.js': await bundle('picnic-pq/vault/worker'),
    };
    const visit = async (url: string) => reportIn(await openPage(url));
    const [first, second] = await withSite(site, async (url) => [
      await visit(url),
      await visit(url),
    ]);
    folder.write('alice.pub', first.publicKeyFile);
    folder.write('contract.pdf.p7m', Uint8Array.from(second.bytes));
    expect(folder.succeed('verify contract.pdf.p7m --key alice.pub')).toMatch(/^Valid/);
  });
});
