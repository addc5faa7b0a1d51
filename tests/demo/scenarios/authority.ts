import { failure } from '../../command/support/folder.ts';
import { certify, fingerprintIn, request, revoke, STOLEN, setUpOffice } from '../support/office.ts';
import type { Scenarios } from '../support/visits.ts';

const BY_ROOT = '--ca-cert root.crt --ca-key root.key';

export const authority: Scenarios = {
  async 'says at each step which file goes to whom, and verifies under its own root'(visitor) {
    const { folder } = visitor;
    await visitor.makeKey('Carol');
    await visitor.pick('Manage: Carol', 'Request a certificate');
    await visitor.answer('Save request', { 'Organisation (optional)': 'A, B + C' });
    await visitor.receive('Carol.csr');
    await visitor.see('Send Carol.csr to your authority');

    await setUpOffice(visitor);
    await visitor.see(/Send Office.crt to everyone who verifies.*No backup yet/);
    await visitor.add('Carol.csr');
    const shown = await visitor.see('Name Carol Organisation A, B + C', 'dialog');
    expect(shown).toContain(fingerprintIn(folder, 'Carol.csr'));
    await visitor.answer('Issue');
    await visitor.receive('Carol.crt');
    await visitor.see('Send Carol.crt to Carol');
    await visitor.press('New CRL');
    await visitor.answer('Save CRL');
    await visitor.receive('Office.crl');

    await visitor.open('Keys');
    await visitor.drop('Carol.crt');
    await visitor.see('Certified as Carol · A, B + C by Office');
    await visitor.signAndSave('note.txt');
    const verify = 'verify note.txt.p7m --trust Office.crt --crl Office.crl';
    expect(folder.json(verify)).toMatchObject({ status: 0, subject: 'CN=Carol,O=A\\, B \\+ C' });
    await visitor.open('Trusted');
    await visitor.see('Office Your authority 0 revoked');
    await visitor.open('Verify');
    await visitor.add('note.txt.p7m');
    await visitor.verdict(/^Valid signature.*Carol/);

    await visitor.open('Authority');
    await revoke(visitor, 'Carol · A, B + C');
    await visitor.see(
      /Revoked It was revoked on .*, because it was replaced.*Send Office.crl to/,
      '#issued',
    );
    expect(folder.run(verify)).toEqual(failure(1, 'revoked'));
    await visitor.open('Verify');
    await visitor.verdict(/^Not valid.*revoked on/);
  },

  async 'searches and renews, and revokes all certificates of a stolen key'(visitor) {
    await setUpOffice(visitor);
    await certify(visitor, request(visitor, 'bob', 'C=DE,O=Acme,CN=Zed'), 'Zed');
    await visitor.drop(request(visitor, 'alice', 'CN=Alice'));
    await visitor.press('Advanced');
    await visitor.answer('Issue', { 'Valid for, in days': '7' });
    await visitor.receive('Alice.crt');
    await visitor.pick('More: DE · Acme · Zed', 'Renew');
    await visitor.answer('Renew it');
    await visitor.receive('Zed.crt');
    await visitor.seeOnly('#issued .badge', ['Valid', 'Ends soon', 'Valid']);

    await certify(visitor, request(visitor, 'bob', 'CN=Bob'), 'Bob');
    await revoke(visitor, 'Bob', STOLEN);
    await visitor.fill({ 'Search by name, state or number': 'acme' });
    await visitor.seeOnly('#issued .badge', ['Revoked', 'Revoked']);
    await visitor.drop('bob.csr');
    await visitor.attempt('Issue');
    await visitor.see('Its holder needs a new key.');
  },

  async 'makes a root again, and keeps the name that it has issued under'(visitor) {
    const { folder } = visitor;
    await visitor.importKey('root.key', { "Is an authority's, and certifies others": true });
    await visitor.open('Authority');
    await visitor.seeOnly('.reminder', []);
    await visitor.press('Make a root');
    await visitor.answer('Make root', { Name: 'Ofice' });
    await visitor.receive('root.crt');
    await visitor.see('The backup is out of date');
    await visitor.pick('Manage: root', 'Make its root again');
    await visitor.answer('Make root', { Name: 'Office' });
    await visitor.receive('root.crt');
    await visitor.press('Nothing is newer');
    await visitor.answer('Go on with this');
    await certify(visitor, request(visitor, 'bob', 'CN=Bob'), 'Bob');

    await visitor.pick('Manage: root', 'Make its root again');
    await visitor.see('It keeps its name', 'dialog');
    await visitor.answer('Make root');
    await visitor.receive('root.crt');
    folder.succeed('cert verify Bob.crt --trust root.crt');
    folder.succeed('cert self --key root.key --subject CN=Other --ca --out renamed.crt');
    await visitor.drop('renamed.crt');
    await visitor.attempt('Replace it');
    await visitor.see('could not revoke them under another');
  },

  async "keeps the command's certificate with its key, and no unfit one in its place"(visitor) {
    const { folder } = visitor;
    const issue = `cert issue --request ${request(visitor, 'bob', 'CN=Bob')} ${BY_ROOT}`;
    folder.succeed(`${issue} --out bob.crt`);
    folder.run(`${issue} --usage serverAuth --out web.crt`);
    await visitor.importKey('bob.key');
    await visitor.add('alice.crt');
    await visitor.see('That certificate is for none of your keys.');
    await visitor.add('bob.crt');
    await visitor.add('web.crt');
    await visitor.see(/not for signing documents.*Certified as Bob by Root/);

    await visitor.pick('Manage: bob', 'Back up');
    await visitor.backUp('bob.key');
    await visitor.deleteKey('bob');
    await visitor.restore('bob.key');
    await visitor.signAndSave('note.txt');
    folder.succeed('verify note.txt.p7m --trust root.crt --subject CN=Bob');

    await visitor.open('Keys');
    await visitor.pick('Manage: bob', 'Remove certificate');
    await visitor.answer('Remove it');
    expect(await visitor.see('bob', '#key-list')).not.toContain('Certified');
  },
};
