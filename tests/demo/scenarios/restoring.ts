/** An authority that comes from a backup, or from the command. */

import { readCrl } from 'picnic-pq/x509';
import { certify, request, revoke, setUpOffice } from '../support/office.ts';
import { TWICE } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

const BY_ROOT = '--ca-cert root.crt --ca-key root.key';

export const restoring: Scenarios = {
  async 'loses no revocation to an old backup, and merges a newer one'(visitor) {
    const { folder } = visitor;
    await setUpOffice(visitor);
    await certify(visitor, request(visitor, 'alice', 'CN=Alice'), 'Alice');
    await certify(visitor, request(visitor, 'bob', 'CN=Bob'), 'Bob');
    folder.succeed('sign note.txt --key alice.key --cert Alice.crt --attach');
    await visitor.press('New CRL');
    await visitor.answer('Save CRL');
    await visitor.receive('Office.crl');
    folder.write('old.crl', folder.read('Office.crl'));
    await visitor.press('Back up');
    await visitor.backUp('Office.key');
    // As PowerShell saves a copy. Its ledger must be found all the same.
    folder.write('old.key', Buffer.from(`\ufeff${folder.read('Office.key')}`, 'utf16le'));
    await visitor.see('Backed up');
    await revoke(visitor, 'Alice');
    await visitor.see('The backup is out of date');

    await visitor.deleteKey('Office');
    await visitor.open('Authority');
    await visitor.restore('old.key');
    await visitor.see(/Add its latest revocation list.*Bob Valid.*Alice Valid/);
    await visitor.seeOnly('#issued button', []);
    await visitor.choose('Add the latest', 'old.crl');
    await visitor.see(/Add its latest revocation list.*old.crl is no newer/);
    await visitor.open('Verify');
    await visitor.add('note.txt.p7m');
    await visitor.verdict(/^Not checked.*“Office” may have revoked it/);
    await visitor.open('Trusted');
    await visitor.add('Office.crl');
    await visitor.see('Added 0 certificates and 1 revocation.');
    await visitor.open('Authority');
    await revoke(visitor, 'Bob');
    expect(readCrl(folder.read('Office.crl'))).toMatchObject({ number: 3, revoked: { length: 2 } });
    await visitor.press('Back up');
    await visitor.backUp('Office.key');

    await visitor.deleteKey('Office');
    await visitor.open('Authority');
    for (const backup of ['old.key', 'Office.key', 'old.key']) {
      await visitor.restore(backup);
    }
    await visitor.seeOnly('#issued .badge', ['Revoked', 'Revoked']);
  },

  async 'passes ledgers to and from the command'(visitor) {
    const { folder } = visitor;
    folder.succeed(`cert revoke alice.crt ${BY_ROOT} --crl root.crl --new`);
    folder.succeed('cert revoke --ca-cert other.crt --ca-key other.key --crl other.crl --new');
    const commandsLedger = folder.read('root.ledger');
    await visitor.open('Authority');
    await visitor.drop('root.key');
    await visitor.answer('Import key', TWICE);
    await visitor.choose('Add its certificate', 'root.crt');
    await visitor.drop('other.crl');
    await visitor.see(/Add its latest.*That CRL is from another authority/);
    await visitor.drop('root.ledger');
    await visitor.receive('root.crl');
    await visitor.see('Alice · Smith,Jones Revoked', '#issued');
    expect(folder.run('cert verify alice.crt --trust root.crt --crl root.crl').stderr).toContain(
      'revoked',
    );

    await certify(visitor, request(visitor, 'bob', 'CN=Bob'), 'Bob');
    await visitor.pick('Manage: root', 'Save its ledger');
    await visitor.receive('root.ledger');
    folder.write('app.ledger', folder.read('root.ledger'));
    folder.write('root.ledger', commandsLedger);
    folder.succeed(`cert merge app.ledger ${BY_ROOT}`);
    expect(folder.json(`cert list ${BY_ROOT}`)).toMatchObject({
      crlNumber: 2,
      certificates: [{ status: 'revoked' }, { subject: 'CN=Bob', status: 'valid' }],
    });
  },
};
