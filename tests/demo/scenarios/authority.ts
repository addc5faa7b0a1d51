import { failure, warning } from '../../command/support/folder.ts';
import { fingerprintIn } from '../support/office.ts';
import { PASSPHRASE } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

const BY_ROOT = '--ca-cert root.crt --ca-key root.key';

export const authority: Scenarios = {
  async 'makes a root, issues from a request, signs with the certificate, and revokes it'(visitor) {
    const { folder } = visitor;
    await visitor.open('Sign');
    await visitor.makeKey('Carol');
    await visitor.press('Request a certificate');
    await visitor.answer('Download request', { 'Organisation (optional)': 'A, B + C' });
    await visitor.receive('Carol.csr');

    await visitor.open('Authority');
    await visitor.makeKey('Office');
    await visitor.press('Make a root');
    await visitor.answer('Make root');
    await visitor.download('Save certificate', 'Office.crt');
    await visitor.choose('Issue from a request', 'Carol.csr');
    const request = await visitor.see('Name Carol Organisation A, B + C', 'dialog');
    expect(request).toContain(fingerprintIn(folder, 'Carol.csr'));
    await visitor.answer('Issue', { 'Valid for, in days': '90' });
    await visitor.receive('Carol.crt');
    await visitor.press('Save list');
    await visitor.answer('Download list');
    await visitor.receive('Office.crl');

    await visitor.open('Sign');
    await visitor.choose('Add certificate', 'Carol.crt');
    await visitor.see('Carol · A, B + C From Office');
    await visitor.sign('note.txt');
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    const verify = 'verify note.txt --trust Office.crt --crl Office.crl';
    expect(folder.json(verify)).toMatchObject({ status: 0, subject: 'CN=Carol,O=A\\, B \\+ C' });

    await visitor.open('Authority');
    await visitor.press('Revoke: Carol · A, B + C');
    await visitor.answer('Revoke and save list', { Reason: 'The' });
    await visitor.receive('Office.crl');
    await visitor.see('Revoked', '#issued');
    expect(folder.run(verify)).toEqual(failure(1, 'revoked'));

    // The list of one's own authority counts without being added.
    await visitor.open('Verify');
    await visitor.add('note.txt', 'note.txt.p7s', 'Office.crt');
    await visitor.verdict(/^Not valid.*revoked/);
  },

  async "keeps the command's certificate with its key, over a reload and in a backup"(visitor) {
    const { folder } = visitor;
    await visitor.open('Sign');
    await visitor.importKey('bob.key');
    await visitor.choose('Add certificate', 'alice.crt');
    await visitor.see('That certificate is for another key.');
    await visitor.press('Request a certificate');
    await visitor.answer('Download request', { Name: 'Bob' });
    await visitor.receive('bob.csr');
    folder.succeed(`cert issue --request bob.csr ${BY_ROOT} --out bob.crt`);
    await visitor.choose('Add certificate', 'bob.crt');
    await visitor.see('Bob From Root');

    await visitor.tab.reload();
    await visitor.see('Bob From Root');
    await visitor.press('Back up');
    await visitor.answer('Download backup', { Passphrase: PASSPHRASE });
    await visitor.receive('bob.key');
    await visitor.press('Delete');
    await visitor.answer('Delete key', { 'I no longer need this key': true });
    await visitor.importKey('bob.key');
    await visitor.see('Bob From Root');
    await visitor.sign('note.txt');
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    folder.succeed('verify note.txt --trust root.crt --subject CN=Bob');

    await visitor.press('Remove certificate');
    await visitor.answer('Remove it');
    await visitor.see('Certificate None.');
  },

  async "takes over the command's authority, and merges its list"(visitor) {
    const { folder } = visitor;
    folder.run(`cert revoke --serial 1234 ${BY_ROOT} --crl earlier.crl --new`);
    folder.succeed('cert revoke --ca-cert other.crt --ca-key other.key --crl other.crl --new');
    await visitor.open('Authority');
    await visitor.importKey('root.key');
    await visitor.choose('Add certificate', 'root.crt');
    await visitor.choose('Revoke from a file', 'alice.crt');
    await visitor.answer('Revoke and save list', { Reason: 'Its' });
    await visitor.receive('root.crl');
    await visitor.choose('Merge a list', 'other.crl');
    await visitor.see(/./, '.problem');
    await visitor.see('1 revoked');
    await visitor.choose('Merge a list', 'earlier.crl');
    await visitor.see('2 revoked');
    await visitor.press('Save list');
    await visitor.answer('Download list');
    await visitor.receive('root.crl');

    expect(folder.run(`cert revoke ${BY_ROOT} --crl root.crl`)).toEqual(warning('was ahead'));
    expect(folder.succeed('inspect root.crl')).toContain('1234');
    const { stderr } = folder.run('cert verify alice.crt --trust root.crt --crl root.crl');
    expect(stderr).toContain('revoked');

    await visitor.choose('Issue from a request', 'alice.csr');
    await visitor.answer('Issue');
    await visitor.receive('Alice.crt');
    folder.succeed('cert verify Alice.crt --trust root.crt --crl root.crl');
  },
};
