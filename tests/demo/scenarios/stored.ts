/** What earlier releases left in the browser. The fixtures never change: a new format adds one. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintIn } from '../support/office.ts';
import { createDatabases, VAULT } from '../support/storage.ts';
import { PASSPHRASE } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

const read = (path: string) => JSON.parse(readFileSync(join(__dirname, path), 'utf8'));

export const stored: Scenarios = {
  async 'opens a vault from before the app had a database'(visitor) {
    const { folder } = visitor;
    const record = read('../../vault/fixtures/record-1.json');
    folder.write('mine.pub', Buffer.from(record.publicKey, 'base64'));
    const fingerprint = fingerprintIn(folder, 'mine.pub');
    await visitor.behindTheScenes(createDatabases, {
      [VAULT]: { keys: { [fingerprint]: record } },
    });

    await visitor.open('Sign');
    await visitor.see(new RegExp(`^Mine Locked picnic-L1-full .*2026.* ${fingerprint}$`), '.key');
    await visitor.press('Mine');
    await visitor.add('note.txt');
    await visitor.press('Sign 1 file');
    await visitor.answer('Unlock key', { Passphrase: 'caf\u00e9 au lait' });
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    folder.succeed('verify note.txt --key mine.pub');
  },

  async "opens version 1 of the app's database"(visitor) {
    const { folder } = visitor;
    await visitor.behindTheScenes(createDatabases, read('../fixtures/storage-1.json'));

    await visitor.open('Trusted');
    await visitor.see(/Head office A root.*Example.*1 revoked/);
    await visitor.see(/Clock A root.*Example Time Root/);

    await visitor.open('Sign');
    await visitor.see('note.txt Signed with Carol Time-stamped · Not saved yet');
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    await visitor.press('Carol');
    expect(await visitor.see('Carol From Example')).not.toContain('No backup');

    await visitor.open('Verify');
    await visitor.add('note.txt', 'note.txt.p7s');
    await visitor.verdict(/Signed by Carol.*Head office.*It is not revoked.*Example Time/);

    await visitor.open('Authority');
    await visitor.press('Example');
    await visitor.see(/^Carol .*\nDave Revoked/, '#issued li');
    await visitor.press('Save list');
    await visitor.answer('Unlock key', { Passphrase: PASSPHRASE });
    await visitor.answer('Download list');
    await visitor.receive('Example.crl');
    await visitor.download('Save certificate', 'Example.crt');
    await visitor.download('Save: Dave', 'Dave.crt');
    const { stderr } = folder.run('cert verify Dave.crt --trust Example.crt --crl Example.crl');
    expect(stderr).toContain('revoked');
  },
};
