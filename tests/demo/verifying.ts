import { mkdirSync, truncateSync } from 'node:fs';
import type { Visitor } from './visitor.ts';

const HOSTILE = '<img src=x onerror=alert(1)>\u202etxt.exe';
const HOSTILE_AS_SHOWN = '<img src=x onerror=alert(1)>\\u202etxt.exe';

function signWithCommand({ folder }: Visitor) {
  folder.write('deed', 'Alice pays Bob 10.');
  folder.succeed('keygen --out alice');
  folder.succeed('sign deed --key alice.key');
}

export async function verifiesInAnyOrder(visitor: Visitor) {
  const { folder } = visitor;
  signWithCommand(visitor);
  // Names that mislead, so that only the contents can tell.
  folder.write('b.txt', folder.read('deed.p7s'));
  folder.write('c.pdf', Buffer.from(`\ufeff${folder.read('alice.pub')}`, 'utf16le'));
  await visitor.open('Verify');

  await visitor.drop('c.pdf');
  await visitor.verdict('Add the document and its signature.');
  await visitor.expectAccessible();
  await visitor.drop('b.txt');
  await visitor.drop('deed');
  const verdict = await visitor.verdict('Valid signature');
  const [fingerprint] = /[0-9a-f]{64}/.exec(folder.succeed('inspect alice.pub'));
  expect(verdict.replace(/\s/g, '')).toContain(fingerprint);
  expect(verdict).toMatch(/Claimed time\s.*20\d\d/);
  await visitor.expectAccessible();

  await visitor.press('Remove: Signature');
  await visitor.verdict('Add its signature.');

  // A document that is itself a key has to be put in its place.
  folder.succeed('sign alice.pub --key alice.key');
  await visitor.drop('alice.pub', 'alice.pub.p7s', 'c.pdf');
  await visitor.see('both look like a key');
  await visitor.choose('#document-slot input', 'alice.pub');
  await visitor.choose('#key-slot input', 'c.pdf');
  await visitor.verdict('alice.pub has not changed');
}

export async function showsTampering(visitor: Visitor) {
  const { folder } = visitor;
  signWithCommand(visitor);
  folder.succeed('keygen --out mallory');
  const signature = folder.read('deed.p7s');
  folder.write('changed', `Alice pays Bob 99.\n${folder.read('mallory.pub')}`);
  folder.write('appended', `${folder.read('alice.pub')}Alice pays Bob 99.`);
  folder.write('cut.p7s', signature.subarray(0, 5000));
  signature[5000] ^= 1;
  folder.write('flipped.p7s', signature);
  await visitor.open('Verify');

  for (const [file, title, reason] of [
    ['flipped.p7s', 'Not valid', 'damaged or forged'],
    ['cut.p7s', 'Not valid', 'The signature file is damaged'],
    ['mallory.pub', 'Not valid', 'made with another key'],
    ['changed', 'Not valid', 'The document has changed'],
    ['appended', 'Not valid', 'The document has changed'],
    ['alice.key', 'Not checked', 'secret key'],
  ]) {
    await visitor.choose('#key-slot input', 'alice.pub');
    await visitor.drop('deed', 'deed.p7s');
    await visitor.verdict('Valid signature');
    if (/\.(pub|key)$/.test(file)) {
      await visitor.press('Remove: Key or root');
    }
    await visitor.drop(file);
    expect(await visitor.verdict(reason)).toContain(title);
    if (['changed', 'alice.key'].includes(file)) {
      await visitor.expectAccessible();
    }
  }
}

export async function showsNoStaleVerdict(visitor: Visitor) {
  const { folder, page } = visitor;
  signWithCommand(visitor);
  folder.write('huge.bin', '');
  truncateSync(folder.path('huge.bin'), 100e9);
  await visitor.open('Verify');
  await visitor.drop('deed', 'deed.p7s', 'alice.pub');
  await visitor.verdict('Valid signature');

  await visitor.drop('huge.bin');
  await visitor.see('100.0 GB');
  expect(await page.innerText('#verdict')).toBe('Checking…');
  await visitor.expectAccessible();
  await visitor.drop('deed');
  await visitor.verdict('deed has not changed');

  mkdirSync(folder.path('pictures'));
  await visitor.drop('pictures');
  await visitor.see('That is a folder.');
  await visitor.verdict('Not checked');
}

export async function keepsTheTrustedKey(visitor: Visitor) {
  const { folder, page } = visitor;
  signWithCommand(visitor);
  folder.write('invoice', 'Pay Mallory 99.');
  folder.succeed('keygen --out mallory');
  folder.succeed('sign invoice --key mallory.key');
  folder.write('terms.txt', `${folder.read('mallory.pub')}Our terms.`);
  folder.write('copy.pem', `Alice's key\n${folder.read('alice.pub')}`);
  await visitor.open('Verify');
  await visitor.drop('alice.pub');

  await visitor.drop('invoice', 'invoice.p7s', 'terms.txt');
  await visitor.see('both look like a document');
  await visitor.drop('mallory.pub', 'copy.pem');
  await visitor.see('both look like a key');
  await visitor.drop('invoice', 'invoice.p7s', 'mallory.pub');
  await visitor.see('The new mallory.pub was not used');
  await visitor.verdict('made with another key');
  expect(await page.innerText('#key-slot')).toContain('alice.pub');

  // The same key in another file is welcome.
  await visitor.drop('deed', 'deed.p7s', 'copy.pem');
  await visitor.verdict('The holder of the key in copy.pem');
  await visitor.choose('#verify-input', 'mallory.pub');
  await visitor.verdict('Not checked');
  await visitor.expectAccessible();
}

export async function keepsNamesAsText(visitor: Visitor) {
  const { folder, page } = visitor;
  folder.write(HOSTILE, 'Alice pays Bob 10.');
  folder.succeed('keygen --out root');
  folder.succeed('keygen --out alice');
  folder.succeed('cert self --key root.key --subject CN=Root --ca --out root.crt');
  folder.succeed('cert self --key alice.key --subject CN=Root --ca --out other.crt');
  const subject = 'CN=\\<img src=x\\>\u202eAlice';
  folder.succeed(['cert', 'request', '--key=alice.key', '--subject', subject, '--out=alice.csr']);
  folder.succeed('cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out a.crt');
  folder.succeed(['sign', HOSTILE, '--key=alice.key', '--cert=a.crt', '--out=signed.p7s']);

  await visitor.makeKey(HOSTILE);
  await visitor.drop(HOSTILE);
  await visitor.press('Sign 1 file');
  await visitor.see(`Signed with ${HOSTILE_AS_SHOWN}`);
  expect(await visitor.download(`Save .p7s: ${HOSTILE_AS_SHOWN}`)).toMatch(/_txt\.exe\.p7s$/);

  await visitor.open('Verify');
  await visitor.drop('root.crt', HOSTILE, 'signed.p7s');
  const verdict = await visitor.verdict('Valid signature');
  expect(verdict).toContain(`${HOSTILE_AS_SHOWN} has not changed`);
  expect(verdict).toMatch(/Signer\sCN=.*img src=x.*Alice\sFingerprint/);
  expect(verdict).toMatch(/Vouched for by\sCN=Root in root\.crt/);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.content()).not.toContain('\u202e');
  await visitor.expectAccessible();

  await visitor.drop('other.crt');
  await visitor.see('The new other.crt was not used');
  await visitor.choose('#key-slot input', 'other.crt');
  expect(await visitor.verdict('Not valid')).toMatch(/trusted/);
  expect(await page.content()).not.toContain('\u202e');
}

export async function namesTheRoot(visitor: Visitor) {
  const { folder } = visitor;
  signWithCommand(visitor);
  for (const name of ['first', 'second']) {
    folder.succeed(`keygen --out ${name}`);
    folder.succeed(`cert self --key ${name}.key --subject CN=${name} --ca --out ${name}.crt`);
  }
  folder.write('roots', `${folder.read('first.crt')}${folder.read('second.crt')}`);
  folder.succeed('cert request --key alice.key --subject CN=Alice --out a.csr');
  folder.succeed('cert issue --request a.csr --ca-cert second.crt --ca-key second.key --out a.crt');
  folder.succeed('sign deed --key alice.key --cert a.crt --out certified.p7s');
  await visitor.open('Verify');

  await visitor.drop('deed', 'certified.p7s', 'roots');
  const verdict = await visitor.verdict('CN=second in roots');
  const [fingerprint] = /[0-9a-f]{64}/.exec(folder.succeed('inspect second.pub'));
  expect(verdict.replace(/\s/g, '')).toContain(`Root'sfingerprint${fingerprint}`);
  await visitor.expectAccessible();
}

export async function saysWhyNothingWasChecked(visitor: Visitor) {
  const { folder, page } = visitor;
  signWithCommand(visitor);
  folder.succeed('sign deed --key alice.key --raw');
  folder.succeed('keygen --out root');
  folder.succeed('cert self --key root.key --subject CN=Root --ca --out root.crt');
  folder.write('empty.p7s', '');
  folder.write('empty.pub', '');
  await visitor.open('Verify');

  for (const [signature, key, reason] of [
    ['deed.p7s', 'root.crt', "does not carry its signer's certificate"],
    ['empty.p7s', 'alice.pub', 'The signature file is empty.'],
    ['deed.sig', 'alice.pub', 'raw Picnic signature'],
    ['deed.p7s', 'empty.pub', 'not a Picnic public key'],
  ]) {
    await page.reload();
    await visitor.drop('deed', signature, key);
    expect(await visitor.verdict(reason)).toContain('Not checked');
    await visitor.expectAccessible();
  }
}

export async function bringsTheVerdictIntoView(visitor: Visitor) {
  const { page } = visitor;
  signWithCommand(visitor);
  await page.setViewportSize({ width: 360, height: 640 });
  await visitor.open('Verify');
  await visitor.choose('#verify-input', 'deed', 'deed.p7s');
  await visitor.verdict('Add a public key');
  await page.locator('footer').scrollIntoViewIfNeeded();

  await visitor.choose('#key-slot input', 'alice.pub');
  await visitor.verdict('Valid signature');
  const { y, height } = await page.locator('#verdict h2').boundingBox();
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y + height).toBeLessThanOrEqual(640);
}
