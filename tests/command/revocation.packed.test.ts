import { rmSync, symlinkSync } from 'node:fs';
import { asIssuer, Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();

const revoke = (crl: string, args = '', issuer = 'root') =>
  folder.run(`cert revoke ${asIssuer(issuer)} --crl ${crl} ${args}`.trim());
/** As a CA that has done nothing yet. */
function revokeAnew(crl: string, args = '', issuer = 'root') {
  rmSync(folder.path(`${issuer}.ledger`), { force: true });
  return revoke(crl, `--new ${args}`, issuer);
}

const inspect = (file: string) => folder.json(`inspect ${file}`).contents[0];

beforeAll(() => {
  folder.certify('root');
  folder.certify('team', 'root', '--ca --days 900');
  folder.certify('alice', 'team');
  folder.certify('bob', 'root');
  folder.write('note', 'Hello');
  folder.succeed('sign note --key alice.key --cert alice.crt --cert team.crt');
  symlinkSync('unmounted.crl', folder.path('link.crl'));
  revokeAnew('root.crl');
  revokeAnew('team.crl', '', 'team');
  revokeAnew('no-alice.crl', 'alice.crt', 'team');
  revokeAnew('no-team.crl', 'team.crt');
  folder.write('cut.crl', folder.read('root.crl').subarray(0, 5000));
  folder.write('both.crt', Buffer.concat([folder.read('bob.crt'), folder.read('team.crt')]));
});

test('a CRL is made, extended and renewed', () => {
  const [bob, team] = ['bob.crt', 'team.crt'].map((file) => inspect(file).serialNumber);
  expect(revokeAnew('life.crl', 'bob.crt --reason superseded').stdout).toMatch(
    /^Made .*life.crl\n/,
  );
  const { number } = inspect('life.crl');
  expect(revoke('life.crl', `--serial ${team} --serial 0a`).stdout).toMatch(/^Extended /);
  expect(revoke('life.crl', '--days 7').stdout).toMatch(/^Renewed .*entries: +3\n/s);

  const crl = inspect('life.crl');
  expect(crl).toMatchObject({ issuer: 'CN=root', number: number + 2, verified: false });
  expect(crl.revoked).toEqual(
    expect.arrayContaining([
      { serialNumber: bob, date: expect.any(String), reason: 'superseded' },
      { serialNumber: team, date: expect.any(String) },
    ]),
  );
  expect((Date.parse(crl.nextUpdate) - Date.parse(crl.thisUpdate)) / 86_400_000).toBe(7);
  expect(folder.read('life.crl').toString()).toMatch(/^-----BEGIN X509 CRL-----\n/);
});

test('revoking again shows a graver reason, and warns that a milder one changes nothing', () => {
  revokeAnew('again.crl', 'bob.crt --reason superseded');
  expect(revoke('again.crl', 'bob.crt --reason keyCompromise')).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^Extended .*revoked now:.*reason: +keyCompromise\n$/s),
    stderr: '',
  });
  const milder = revoke('again.crl', 'bob.crt --reason superseded');
  expect(milder).toEqual(warning('"CN=bob"'));
  expect(milder.stdout).toMatch(/^Renewed /);
  expect(inspect('again.crl').revoked).toMatchObject([{ reason: 'keyCompromise' }]);
});

test('a CRL in DER stays DER', () => {
  revokeAnew('text.crl');
  folder.write('binary.crl', folder.readDer('text.crl'));
  expect(revoke('binary.crl', 'bob.crt')).toMatchObject({ status: 0, stderr: '' });
  expect([folder.read('binary.crl')[0], inspect('binary.crl').revoked.length]).toEqual([0x30, 1]);
});

test("a CRL may share its issuer's file", () => {
  const root = folder.read('root.crt').toString();
  revokeAnew('own.crl');
  folder.write('shared.pem', root + folder.read('own.crl'));
  folder.succeed('cert revoke bob.crt --ca-cert shared.pem --ca-key root.key --crl shared.pem');
  expect(folder.read('shared.pem').toString().startsWith(root)).toBe(true);
  expect(folder.json('inspect shared.pem').contents[1].revoked).toHaveLength(1);
});

test.each([
  ['root.crl', 'alice.crt', 'was not signed by this issuer'],
  ['root.crl', 'root.crt', 'cannot revoke itself'],
  ['root.crl', 'both.crt', 'both.crt: '],
  ['root.crl', '--serial twelve', '--serial must be'],
  ['root.crl', 'bob.crt --reason stolen', 'keyCompromise'],
  ['root.crl', '--reason superseded', '--reason needs'],
  ['team.crl', 'bob.crt', 'team.crl: '],
  ['cut.crl', 'bob.crt', 'cut.crl: '],
  ['bob.key', 'bob.crt', 'where a CRL belongs'],
])('revoking in %s with "%s" says "%s", and changes nothing', (crl, args, text) => {
  const before = folder.read(crl);
  expect(revoke(crl, args)).toEqual(failure(2, text));
  expect(folder.read(crl).equals(before)).toBe(true);
});

test.each([
  [`${asIssuer('bob')} --crl new.crl`, 'bob.crt: '],
  ['--ca-cert root.crt --ca-key team.key --crl root.crl', 'root.crt: '],
  [`${asIssuer('root')} --crl link.crl`, 'Cannot read link.crl'],
  [`${asIssuer('root')} --crl -`, 'the name of a file'],
  [`${asIssuer('root')} --crl missing/new.crl`, 'ENOENT'],
])('cert revoke %s says "%s"', (args, text) => {
  expect(folder.run(`cert revoke ${args}`)).toEqual(failure(2, text));
});

describe.each(['verify note', 'cert verify alice.crt --chain team.crt'])('%s', (command) => {
  const checking = `${command} --trust root.crt`;

  test('says whether it checked revocation', () => {
    expect(folder.json(checking)).toMatchObject({ valid: true, revocationChecked: false });
    expect(folder.succeed(checking)).toMatch(/revocation checked: +no/);
    expect(folder.succeed(`${checking} --crl root.crl --crl team.crl`)).toMatch(
      /revocation checked: +yes/,
    );
  });

  test('reads one bundle as both trust anchors and CRLs', () => {
    const parts = ['root.crt', 'root.crl', 'team.crl'].map((name) => folder.read(name));
    folder.write('bundle', Buffer.concat(parts));
    expect(folder.succeed(`${command} --trust bundle --crl bundle`)).toMatch(
      /revocation checked: +yes/,
    );
  });

  test.each([
    ['--crl root.crl --crl no-alice.crl', 1, 'ERR_CERTIFICATE_REVOKED'],
    ['--crl no-team.crl --crl team.crl', 1, 'ERR_CERTIFICATE_REVOKED'],
    ['--crl team.crl', 1, 'ERR_REVOCATION_UNKNOWN'],
    ['--crl cut.crl', 2, 'cut.crl: '],
    ['--crl team.crt', 2, 'where a CRL belongs'],
  ])('%s exits with %i and says "%s"', (args, status, text) => {
    expect(folder.run(`${checking} ${args}`)).toEqual(failure(status, text));
  });
});

test.each(['--key', '--keys'])('verify %s refuses CRLs, which it could not check', (flag) => {
  expect(folder.run(`verify note ${flag} alice.pub --crl team.crl`)).toEqual(
    failure(2, '--crl would not be used'),
  );
});
