/** What a verdict says. */

import { DEED, fingerprintIn } from '../support/office.ts';
import type { Scenarios } from '../support/visits.ts';

const HOSTILE = '<img src=x onerror=alert(1)>\u202etxt.exe';
const HOSTILE_AS_SHOWN = '<img src=x onerror=alert(1)>\\u202etxt.exe';

export const verdicts: Scenarios = {
  async 'shows a plain name, a local time, and fingerprints that copy as one line'(visitor) {
    const { folder } = visitor;
    folder.write('roots', `${folder.read('other.crt')}${folder.read('root.crt')}`);
    await visitor.open('Verify');
    await visitor.add('deed', 'certified.p7s', 'roots');
    const verdict = await visitor.verdict('Signed by Alice · Smith,Jones (key ');
    expect(verdict).toContain(`Vouched for by Root, in roots ${fingerprintIn(folder, 'root.pub')}`);

    const signed = folder.json('verify deed --signature certified.p7s --trust root.crt');
    const inLocalTime = (time) =>
      new Date(time).toLocaleTimeString(undefined, { timeStyle: 'long' }).replace(/\s/g, ' ');
    expect(verdict).toContain(await visitor.run(inLocalTime, signed.claimedSigningTime));
    const copied = await visitor.run(() => {
      getSelection().selectAllChildren(document.querySelector('#verdict .fingerprint'));
      return String(getSelection());
    });
    expect(copied).toBe(signed.fingerprint);
  },

  async 'says what was tampered with'(visitor) {
    const { folder } = visitor;
    const signature = folder.read('deed.p7s');
    signature[5000] ^= 1;
    folder.write('flipped.p7s', signature);
    folder.write('changed', `Alice pays Bob 99.\n${folder.read('bob.pub')}`);
    folder.write('appended', `${folder.read('alice.pub')}${DEED}`);
    await visitor.open('Verify');
    for (const [file, reason] of [
      ['flipped.p7s', 'damaged or forged'],
      ['changed', 'The document has changed'],
      ['appended', 'The document has changed'],
    ]) {
      await visitor.drop('deed', 'deed.p7s', 'alice.pub');
      await visitor.verdict('Valid signature');
      await visitor.drop(file);
      expect(await visitor.verdict(reason)).toMatch(/^Not valid/);
    }
  },

  async 'says why nothing was checked'(visitor) {
    const { folder } = visitor;
    folder.succeed('sign deed --key alice.key --raw');
    folder.write('cut.p7s', folder.read('deed.p7s').subarray(0, 5000));
    folder.write('empty.p7s', '');
    folder.write('empty.pub', '');
    await visitor.open('Verify');
    for (const [signature, key, verdict] of [
      ['deed.p7s', 'empty.pub', /^Not checked.*not a Picnic public key/],
      ['deed.p7s', 'root.crt', /^Unknown signer.*does not carry its signer's certificate/],
      ['empty.p7s', 'root.crt', /^Not checked The signature file is empty/],
      ['cut.p7s', 'root.crt', /^Not checked.*cut short/],
      ['deed.sig', 'root.crt', /^Not checked.*raw Picnic signature/],
    ]) {
      await visitor.drop('deed', signature, key);
      await visitor.verdict(verdict);
    }
  },

  async "tells a signer's own certificate from a root"(visitor) {
    const { folder } = visitor;
    folder.succeed('cert self --key bob.key --subject CN=Bob --out bob.crt');
    folder.succeed('sign note.txt --key bob.key --cert bob.crt');
    await visitor.open('Verify');
    await visitor.add('note.txt', 'note.txt.p7s', 'bob.crt');
    await visitor.verdict(/^Valid signature.*Nobody: this is the signer's own certificate/);
    await visitor.see("A signer's own certificate, which vouches for nobody else", '#key-slot');
  },

  async 'keeps hostile names as text'(visitor) {
    const { folder } = visitor;
    const subject = 'CN=\\<img src=x\\>\u202eAlice';
    folder.write(HOSTILE, DEED);
    folder.write(`${HOSTILE}.key`, folder.read('alice.key'));
    folder.succeed(['cert', 'request', '--key=alice.key', '--subject', subject, '--out=a.csr']);
    folder.succeed('cert issue --request a.csr --ca-cert root.crt --ca-key root.key --out a.crt');
    async function expectOnlyText() {
      expect(await visitor.run(() => document.querySelector('main').innerHTML)).not.toContain(
        '\u202e',
      );
      expect(await visitor.run(() => document.querySelectorAll('main img').length)).toBe(0);
    }

    await visitor.open('Sign');
    await visitor.importKey(`${HOSTILE}.key`);
    await visitor.choose('Add certificate', 'a.crt');
    await visitor.see('<img src=x>\\u202eAlice From Root');
    await visitor.sign(HOSTILE);
    await visitor.see(`Signed with ${HOSTILE_AS_SHOWN}`);
    await expectOnlyText();

    folder.succeed(['sign', HOSTILE, '--key=alice.key', '--cert=a.crt', '--out=signed.p7s']);
    await visitor.open('Verify');
    await visitor.add('root.crt', HOSTILE, 'signed.p7s');
    await visitor.verdict(`“${HOSTILE_AS_SHOWN}” has not changed`);
    await visitor.verdict('Signed by <img src=x>\\u202eAlice');
    await expectOnlyText();
    await visitor.choose('Choose: Key or root', 'other.crt');
    await visitor.verdict('Claims to be <img src=x>\\u202eAlice');
    await expectOnlyText();
  },

  async 'scrolls to the verdict on a phone'(visitor) {
    await visitor.tab.resize(320, 480);
    await visitor.open('Verify');
    await visitor.add('deed', 'deed.p7s');
    await visitor.verdict('Add a public key');
    await visitor.choose('Choose: Key or root', 'alice.pub');
    await visitor.verdict('Valid signature');
    await visitor.eventually(async () => {
      const { top, bottom } = await visitor.run(() =>
        document.querySelector('#verdict h2').getBoundingClientRect().toJSON(),
      );
      expect(top).toBeGreaterThanOrEqual(0);
      expect(bottom).toBeLessThanOrEqual(480);
    });
  },
};
