// The command shows what the library found, and never what a flag asked for.
import { asIssuer, Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();

const joined = (name: string, ...parts: string[]) =>
  folder.write(name, Buffer.concat(parts.map((part) => folder.read(part))));

beforeAll(() => {
  folder.certify('root');
  folder.certify('team', 'root', '--ca --days 900');
  folder.certify('alice', 'team');
  folder.write('note', 'Hello');
  folder.succeed('sign note --key alice.key --cert alice.crt');
  for (const [crl, issuer, revoked] of [
    ['root.crl', 'root', ''],
    ['team.crl', 'team', ''],
    ['no-team.crl', 'root', ' team.crt'],
    ['no-alice.crl', 'team', ' alice.crt --reason superseded'],
  ]) {
    folder.succeed(`cert revoke ${asIssuer(issuer)} --crl ${issuer}.last${revoked || ' --new'}`);
    folder.write(crl, folder.read(`${issuer}.last`));
  }
  joined('both.crt', 'root.crt', 'team.crt');
  joined('chain.crt', 'alice.crt', 'team.crt');
  joined('backwards.crt', 'team.crt', 'alice.crt');
  joined('with-crl.crt', 'team.crt', 'no-alice.crl');
  joined('with-crl.pub', 'alice.pub', 'no-alice.crl');
  folder.write(
    'joined.crl',
    Buffer.concat([folder.read('team.crl'), folder.readDer('no-alice.crl')]),
  );
});

test('a valid verdict has the path, and when the CRLs were made', () => {
  expect(
    folder.json('verify note --trust root.crt --chain team.crt --crl root.crl --crl team.crl'),
  ).toMatchObject({
    valid: true,
    intermediates: [{ subject: 'CN=team' }],
    trustAnchor: { subject: 'CN=root', fingerprint: folder.fingerprintOf('root.pub') },
    revocation: { status: 'good', asOf: folder.json('inspect root.crl').contents[0].thisUpdate },
    revocationChecked: true,
  });
});

test('a refusal has all its faults, and says whether revocation was checked', () => {
  const args = 'verify note --trust team.crt --at 2999-01-01';
  expect(folder.json(`${args} --crl no-alice.crl`)).toMatchObject({
    code: 'ERR_CERTIFICATE_REVOKED',
    revocation: { status: 'revoked', reason: 'superseded' },
    revocationChecked: true,
    faults: expect.arrayContaining([expect.objectContaining({ code: 'ERR_CERTIFICATE_EXPIRED' })]),
  });
  expect(folder.run(args).stderr).toMatch(
    /^Not valid: .* Also: .* Revocation was not checked. \[ERR_CERTIFICATE_EXPIRED\]\n$/,
  );
});

describe.each(['verify note', 'cert verify alice.crt'])('%s', (command) => {
  test.each([
    ['--trust both.crt --crl no-team.crl --crl team.crl', 1, 'ERR_CERTIFICATE_REVOKED'],
    ['--trust with-crl.crt', 1, 'ERR_CERTIFICATE_REVOKED'],
    ['--trust team.crt --crl no-alice.crl --crl team.crl', 1, 'ERR_CERTIFICATE_REVOKED'],
    ['--trust root.crt --trust chain.crt', 2, 'chain.crt: It is the chain of "CN=alice"'],
    ['--trust team.crt --crl joined.crl', 2, 'joined.crl: It has binary data'],
  ])('%s exits with %i and says "%s"', (args, status, text) => {
    expect(folder.run(`${command} ${args}`)).toEqual(failure(status, text));
  });

  test('does not call a pinned certificate checked', () => {
    const result = folder.run(`${command} --trust alice.crt --crl no-alice.crl`);
    expect(result).toEqual(warning('may not show that "CN=alice" is revoked'));
    expect(result.stdout).toMatch(/revocation checked: +no/);
  });
});

test('a CRL that could revoke a trusted intermediate, but cannot be checked, is warned of', () => {
  expect(folder.run('verify note --trust team.crt --crl team.crl --crl no-team.crl')).toEqual(
    warning('The CRL of "CN=root" cannot be checked'),
  );
});

test.each([
  ['note --trust team.crt --crl team.crl no-alice.crl', 2, 'repeat that option'],
  ['note.p7s --trust team.crt', 2, 'Give the file that it signs'],
  ['note --trust root.crt', 1, 'give its certificate with --chain'],
])('the slip in "verify %s" is named', (args, status, text) => {
  expect(folder.run(`verify ${args}`)).toEqual(failure(status, text));
});

test('a value that lacks its option is known by its contents, even if it is signed', () => {
  folder.write('crl.pem', folder.read('no-alice.crl'));
  folder.succeed('sign crl.pem --key alice.key --cert alice.crt');
  for (const args of [
    'verify note --trust team.crt --crl team.crl crl.pem',
    'verify note --trust team.crt --crl=team.crl crl.pem',
    'verify note --trust team.crt root.crt',
    'verify note --key alice.pub team.pub',
    'sign note --key alice.key --cert alice.crt team.crt',
  ]) {
    expect(folder.run(args)).toEqual(failure(2, 'repeat that option'));
  }
  folder.succeed('verify crl.pem note --trust team.crt --crl team.crl');
  folder.succeed('verify --trust team.crt --crl team.crl -- crl.pem note');
});

test('cert verify judges the leaf, though its CA comes first', () => {
  expect(folder.run('cert verify backwards.crt --trust team.crt --crl no-alice.crl')).toEqual(
    failure(1, 'ERR_CERTIFICATE_REVOKED'),
  );
});

test("a CRL in a key's file is not passed over", () => {
  expect(folder.run('verify note --key with-crl.pub')).toEqual(failure(2, 'also holds a CRL'));
});

test('a name that is not UTF-8 is not taken for that of another file', () => {
  folder.write('note\ufffd', folder.read('note'));
  folder.write('note\ufffd.p7s', folder.read('note.p7s'));
  folder.write('alice\ufffd', folder.read('alice.pub'));
  const latin1 = (stem: string) => `"$(printf '${stem}\\351')"`;
  for (const command of [
    `verify ${latin1('note')} --key alice.pub`,
    `verify note --key ${latin1('alice')}`,
    `sign ${latin1('note')} --key alice.key`,
    `inspect ${latin1('alice')}`,
  ]) {
    expect(folder.shell(`picnic-pq ${command}`)).toEqual(failure(2, 'not UTF-8'));
  }
});
