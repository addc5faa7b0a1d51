import { fingerprintIn } from '../support/office.ts';
import type { Scenarios } from '../support/visits.ts';

export const trust: Scenarios = {
  async 'names each signer as the trusted list does, and trusts a key from a verdict'(visitor) {
    const { folder } = visitor;
    folder.succeed('sign deed --key bob.key --add --out certified.p7s');
    await visitor.open('Trusted');
    await visitor.drop('bob.pub');
    await visitor.see(fingerprintIn(folder, 'bob.pub'), 'dialog');
    await visitor.answer('Trust it');
    await visitor.add('bob.pub');
    await visitor.attempt('Trust it');
    await visitor.see('You trust this already, as “bob”.');
    await visitor.answer('Cancel');
    await visitor.pick('More: bob', 'Rename');
    await visitor.answer('Set name', { 'Your name for it': 'Legal' });

    await visitor.reload();
    await visitor.open('Verify');
    await visitor.add('deed', 'certified.p7s');
    expect(await visitor.verdict('1 of 2 signatures valid')).toContain('Legal Valid');
    await visitor.press('Trust this key: Alice · Smith,Jones');
    await visitor.see(fingerprintIn(folder, 'alice.pub'), 'dialog');
    await visitor.answer('Trust it', { 'Your name for it': 'Accounts' });
    expect(await visitor.verdict('2 valid signatures')).toContain('Accounts Valid');

    await visitor.open('Trusted');
    await visitor.pick('More: Accounts', 'Stop trusting');
    await visitor.answer('Stop trusting it');
    await visitor.open('Verify');
    expect(await visitor.verdict('1 of 2 signatures valid')).not.toContain('Accounts');
  },

  async 'gives each CRL to the root that signed it, and forgets no revocation'(visitor) {
    const { folder } = visitor;
    const byRoot = '--ca-cert root.crt --ca-key root.key';
    folder.succeed(`cert revoke ${byRoot} --crl root.crl --new`);
    folder.write('earlier.crl', folder.read('root.crl'));
    folder.succeed(`cert revoke alice.crt ${byRoot} --crl root.crl`);
    folder.succeed('cert revoke --ca-cert other.crt --ca-key other.key --crl other.crl --new');
    await visitor.trust('root.crt', 'Head office');
    await visitor.drop('other.crl');
    await visitor.see('is forged, damaged or from another key');
    await visitor.trust('other.crt', 'Branch');
    await visitor.drop('root.crl', 'earlier.crl');
    await visitor.see(/Branch Authority No revocation list.*Head office Authority 1 revoked/);
    await visitor.open('Verify');
    await visitor.add('deed', 'certified.p7s');
    await visitor.verdict(/^Not valid.*revoked/);

    await visitor.open('Trusted');
    await visitor.pick('More: Head office', 'Remove its CRLs');
    await visitor.answer('Remove them');
    await visitor.open('Verify');
    await visitor.verdict('Valid signature');
    await visitor.details('You have no revocation list (CRL) from this authority.');
  },
};
