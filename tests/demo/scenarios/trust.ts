import { fingerprintIn } from '../support/office.ts';
import type { Scenarios } from '../support/visits.ts';

export const trust: Scenarios = {
  async 'names each signer as the trusted list does'(visitor) {
    const { folder } = visitor;
    const alice = fingerprintIn(folder, 'alice.pub');
    folder.succeed('sign deed --key bob.key --add');
    await visitor.open('Trusted');
    await visitor.choose('Add a key or root', 'alice.pub');
    await visitor.see(alice, 'dialog');
    await visitor.answer('Trust it', { 'Your name for it': 'Accounts' });
    await visitor.choose('Add a key or root', 'alice.pub');
    await visitor.attempt('Trust it');
    await visitor.see('You trust this already, as “Accounts”.');
    await visitor.answer('Cancel');

    await visitor.tab.reload();
    await visitor.open('Verify');
    await visitor.add('deed', 'deed.p7s');
    const verdict = await visitor.verdict('1 of 2 signatures valid');
    expect(verdict).toContain(`Valid Signed by Accounts (key ${alice.slice(0, 8)}…)`);
    expect(verdict).toContain('Unknown signer It is by nobody on your trusted list');
    await visitor.add('bob.pub');
    await visitor.verdict('Your trusted list is still in use.');
    await visitor.press('Leave it out: bob.pub');

    await visitor.open('Trusted');
    await visitor.trust('bob.pub', 'Bob');
    await visitor.press('Rename: Bob');
    await visitor.answer('Set name', { 'Your name for it': 'Legal' });
    await visitor.open('Verify');
    expect(await visitor.verdict('2 valid signatures')).toContain('Signed by Legal');

    await visitor.open('Trusted');
    await visitor.press('Remove: Accounts');
    await visitor.answer('Stop trusting');
    await visitor.open('Verify');
    expect(await visitor.verdict('1 of 2 signatures valid')).not.toContain('Accounts');
  },

  async 'says what was checked for revocation'(visitor) {
    const { folder } = visitor;
    const byRoot = '--ca-cert root.crt --ca-key root.key';
    folder.succeed(`cert revoke ${byRoot} --crl root.crl --new`);
    folder.write('earlier.crl', folder.read('root.crl'));
    folder.succeed(`cert revoke alice.crt ${byRoot} --crl root.crl`);
    await visitor.open('Trusted');
    await visitor.trust('root.crt', 'Head office');
    await visitor.open('Verify');
    await visitor.add('deed', 'certified.p7s');
    await visitor.verdict(/Vouched for by Head office.*Revocation Not checked: you have no list/);
    await visitor.add('earlier.crl');
    await visitor.verdict(/^Valid signature.*Revocation Checked against current lists/);
    await visitor.press('Remove: Certificates and lists');

    await visitor.open('Trusted');
    await visitor.choose('Add a list: Head office', 'root.crl');
    await visitor.see('1 revoked, current until');
    await visitor.choose('Add a list: Head office', 'earlier.crl');
    await visitor.see('You have a newer list from this issuer already.');
    await visitor.open('Verify');
    await visitor.verdict(/^Not valid.*revoked/);

    await visitor.open('Trusted');
    await visitor.press('Remove list: Head office');
    await visitor.answer('Remove it');
    await visitor.see('It has no revocation list here.');
  },
};
