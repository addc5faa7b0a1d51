// The slips of a CA's operator, and what the command makes of each.
import { copyFileSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { readCertificates } from 'picnic-pq/x509';
import { asIssuer, Folder, failure, warning } from '../command/support/folder.ts';

const CA = asIssuer('root');
const DAY = 86_400_000;
let folder: Folder;

const revoke = (args: string) => folder.run(`cert revoke ${CA} ${args}`);
const inspect = (file: string) => folder.json(`inspect ${file}`).contents[0];
const serialOf = (file: string) => readCertificates(folder.read(file))[0].serialNumber;
const revokedIn = (file: string) => inspect(file).revoked.map((each) => each.serialNumber);
const listed = () => folder.json(`cert list ${CA}`).certificates;
const copy = (from: string, to: string) => copyFileSync(folder.path(from), folder.path(to));
const joined = (name: string, ...parts: string[]) =>
  folder.write(name, Buffer.concat(parts.map((part) => folder.read(part))));
const snapshot = () => folder.list().map((name) => [name, folder.read(name)]);

const template = new Folder();

beforeAll(() => {
  template.certify('root');
  template.certify('bob', 'root');
  template.certify('team', 'root', '--ca --days 900');
  template.certify('alice', 'team');
  template.succeed(`cert revoke ${CA} --crl root.crl --new --days 1`);
});

beforeEach(() => {
  folder = new Folder();
  for (const name of template.list()) {
    folder.write(name, template.read(name));
  }
});

function expectRefusal(args: string, text: string): void {
  const before = snapshot();
  expect(folder.run(args)).toEqual(failure(2, text));
  expect(snapshot()).toEqual(before);
}

describe('a CRL', () => {
  test.each<[string, string, () => void]>([
    ['under a mistyped name', 'root.crk', () => {}],
    ['that was deleted', 'root.crl', () => rmSync(folder.path('root.crl'))],
    ['that was emptied', 'root.crl', () => folder.write('root.crl', '')],
  ])('%s has every revocation, with a warning', (_, path, slip) => {
    revoke('bob.crt --crl root.crl');
    slip();
    expect(revoke(`--crl ${path}`)).toEqual(warning('held no CRL'));
    expect(inspect(path)).toMatchObject({
      number: 3,
      revoked: [{ serialNumber: serialOf('bob.crt') }],
    });
  });

  test('that an old copy replaced loses nothing', () => {
    revoke('bob.crt --crl root.crl');
    folder.write('root.crl', template.read('root.crl'));
    folder.succeed(`cert revoke ${CA} --crl root.crl`);
    expect(revokedIn('root.crl')).toEqual([serialOf('bob.crt')]);
  });

  test('lasts as long as the last', () => {
    revoke('bob.crt --crl root.crl');
    const { thisUpdate, nextUpdate } = inspect('root.crl');
    expect(Date.parse(nextUpdate) - Date.parse(thisUpdate)).toBe(DAY);
  });

  test('is the first only once, and only if that is said', () => {
    expectRefusal(`cert revoke alice.crt ${asIssuer('team')} --crl team.crl`, '--new');
    expectRefusal(`cert revoke ${CA} --crl other.crl --new`, 'leave out --new');
    expectRefusal(`cert revoke ${CA} --crl root.crl --new`, 'leave out --new');
  });

  test("is not lost to another command's --out", () => {
    for (const out of ['root.crl', 'root.ledger']) {
      expectRefusal(`cert self --key root.key --subject CN=root --ca --out ${out}`, 'EEXIST');
      expectRefusal(`cert issue --request bob.csr ${CA} --out ${out}`, 'EEXIST');
      expectRefusal(`cert renew bob.crt ${CA} --out ${out}`, 'EEXIST');
    }
  });
});

describe('a stolen key', () => {
  const reissue = () => folder.succeed(`cert issue --request bob.csr ${CA} --out bob.crt`);

  test.each<[string, () => void]>([
    ['issued again', reissue],
    ['renewed', () => folder.succeed(`cert renew bob.crt ${CA} --out bob.crt`)],
    [
      'issued again by a CA that had no ledger',
      () => {
        rmSync(folder.path('root.ledger'));
        reissue();
      },
    ],
  ])('loses both certificates, if the first was overwritten when %s', (_, overwrite) => {
    const first = serialOf('bob.crt');
    overwrite();
    expect(revoke('bob.crt --crl root.crl --reason keyCompromise').status).toBe(0);
    expect(revokedIn('root.crl').sort()).toEqual([first, serialOf('bob.crt')].sort());
  });

  test('is not certified again', () => {
    revoke('bob.crt --crl root.crl --reason keyCompromise');
    expectRefusal(`cert issue --request bob.csr ${CA} --out new.crt`, 'Make a new key');
    expectRefusal(`cert renew bob.crt ${CA} --out new.crt`, 'ERR_CERTIFICATE_REVOKED');
  });
});

describe('a file with a chain', () => {
  test.each([
    ['alice.crt', 'team.crt'],
    ['team.crt', 'alice.crt'],
    ['alice.crt', 'team.crt', 'root.crt'],
  ])('of %s, %s revokes its leaf or nothing', (...parts) => {
    joined('chain.crt', ...parts);
    expectRefusal(`cert revoke chain.crt ${CA} --crl root.crl`, '"CN=alice" was not signed');
    const output = folder.succeed(`cert revoke chain.crt ${asIssuer('team')} --crl team.crl --new`);
    expect(output).toMatch(/subject: +CN=alice\n/);
  });

  test('keeps the chain when it is renewed in place', () => {
    joined('chain.crt', 'alice.crt', 'team.crt');
    folder.succeed(`cert renew chain.crt ${asIssuer('team')} --out chain.crt`);
    expect(serialOf('chain.crt')).not.toBe(serialOf('alice.crt'));
    folder.succeed('cert verify chain.crt --trust root.crt');
  });
});

test('a renewal keeps the terms', () => {
  const terms =
    '--days 30 --usage serverAuth --dns a.test --uri urn:a:b --crl-url http://a.test/crl';
  folder.certify('web', 'root', terms);
  folder.succeed(`cert renew --serial ${serialOf('web.crt')} ${CA} --out next.crt`);
  const [before, after] = ['web.crt', 'next.crt'].map((file) => {
    const { serialNumber, notBefore, notAfter, ...rest } = inspect(file);
    return { ...rest, length: Date.parse(notAfter) - Date.parse(notBefore) };
  });
  expect(after).toEqual(before);
  expect(after).toMatchObject({ altNames: { uri: ['urn:a:b'] }, crlUrls: ['http://a.test/crl'] });
});

test('a hold is lifted, even against the CRL that showed it, and a revocation is not', () => {
  const release = `cert release bob.crt ${CA} --crl root.crl`;
  expectRefusal(release, 'is not on hold');
  revoke('bob.crt --crl root.crl --reason certificateHold');
  expect(listed()[0]).toMatchObject({ subject: 'CN=bob', status: 'on hold' });
  copy('root.crl', 'held.crl');
  expect(folder.succeed(release)).toMatch(/subject: +CN=bob\n/);
  folder.succeed('cert verify bob.crt --trust root.crt --crl held.crl --crl root.crl');
  folder.succeed(`cert revoke ${CA} --crl held.crl`);
  expect(revokedIn('held.crl')).toEqual([]);

  revoke('bob.crt --crl root.crl --reason superseded');
  expectRefusal(release, 'Only a hold can be lifted');
});

test("a hold names its key's other certificates, and takes a serial as OpenSSL prints it", () => {
  folder.succeed(`cert renew bob.crt ${CA} --out next.crt`);
  const pasted = `serial=${serialOf('next.crt').toUpperCase()}\r`;
  expect(revoke(`--serial ${pasted} --crl root.crl --reason certificateHold`)).toEqual(
    warning(`To revoke them too: --serial ${serialOf('bob.crt')}`),
  );
});

test.each([
  'cert self --key root.key --subject CN=root',
  'cert self --key root.key --subject CN=Renamed --ca',
  `cert issue --request bob.csr ${asIssuer('team')}`,
])('"%s" does not lose the root that it replaces', (args) => {
  expect(folder.run(`${args} --out root.crt`)).toEqual(warning('kept as root.crt.1'));
  expect(folder.read('root.crt.1')).toEqual(template.read('root.crt'));
});

test('a renamed CA does not claim to revoke what its CRL cannot reach', () => {
  folder.run('cert self --key root.key --subject CN=Renamed --ca --out root.crt');
  const revoking = `cert revoke --serial ${serialOf('bob.crt')} ${CA} --crl`;
  expectRefusal(`${revoking} new.crl`, 'was issued as "CN=root"');
  expectRefusal(`${revoking} root.crl`, 'it is from "CN=root"');
});

test('a serial number that the ledger lacks is revoked, with a warning', () => {
  expect(revoke('--serial 0a --crl root.crl')).toEqual(warning('check it against cert list'));
  expect(folder.succeed(`cert list ${CA}`)).toMatch(/\n {2}0a {2}revoked .*not in the ledger/);
});

describe('a ledger', () => {
  const commands = [
    `cert issue --request bob.csr ${CA} --out new.crt`,
    `cert revoke ${CA} --crl root.crl`,
    `cert list ${CA}`,
  ];

  test.each<[string, (own: string) => string | Buffer, string]>([
    ['empty', () => '', 'root.ledger: The ledger is damaged'],
    ['cut short', (own) => own.slice(0, -200), 'root.ledger: The ledger is damaged'],
    [
      'less a line',
      (own) => own.replace(/^issued .*\n/m, ''),
      'root.ledger: The ledger is damaged',
    ],
    ['doubled', (own) => own + own, 'root.ledger: The ledger is damaged'],
    ['a certificate', () => folder.read('bob.crt'), "root.ledger: This is not a CA's ledger"],
    ["another key's", () => folder.read('team.ledger'), 'ERR_WRONG_LEDGER'],
  ])('that is %s stops every command', (_, spoil, text) => {
    folder.write('root.ledger', spoil(folder.read('root.ledger').toString()));
    for (const args of commands) {
      expectRefusal(args, text);
    }
  });

  test.each<[string, () => void]>([
    ['is an old backup', () => folder.write('root.ledger', template.read('root.ledger'))],
    ['is missing, as for a CA from before ledgers', () => rmSync(folder.path('root.ledger'))],
  ])('that %s carries on from the CRL, with a warning', (_, lose) => {
    revoke('bob.crt --crl root.crl');
    lose();
    expect(revoke('team.crt --crl root.crl')).toEqual(warning('root.crl was ahead of root.ledger'));
    expect(inspect('root.crl')).toMatchObject({ number: 3, revoked: { length: 2 } });
  });

  test('that is missing makes no CRL under a mistyped name', () => {
    rmSync(folder.path('root.ledger'));
    expectRefusal(`cert revoke ${CA} --crl root.crk`, 'ERR_UNKNOWN_HISTORY');
    expectRefusal(`cert list ${CA}`, 'There is no ledger');
  });

  test('is not doubled by a copy of the key or a mistyped name, and is announced', () => {
    expectRefusal(`${commands[0]} --ledger root.leger`, 'this key has the ledger root.ledger');
    copy('root.key', 'ca.key');
    expectRefusal(commands[0].replace('root.key', 'ca.key'), 'this key has the ledger root.ledger');
    rmSync(folder.path('root.ledger'));
    expect(folder.succeed(commands[0])).toContain('Started the ledger root.ledger');
  });

  test('takes in another copy, and certificates that it lacks', () => {
    revoke('bob.crt --crl root.crl');
    copy('root.ledger', 'laptop');
    rmSync(folder.path('root.ledger'));
    expect(folder.succeed(`cert merge team.crt laptop ${CA}`)).toMatch(
      /team.crt .* certificates 1, revocations 0.*\n.*laptop .* certificates 1, revocations 1/,
    );
    expectRefusal(`cert merge alice.crt ${CA}`, '"CN=alice" was not signed');
    expectRefusal(`cert revoke ${CA} --crl laptop`, "is a CA's ledger");
  });

  test('is shared by all names of its key', () => {
    mkdirSync(folder.path('elsewhere'));
    symlinkSync('../root.key', folder.path('elsewhere/ca.key'));
    folder.succeed('cert renew bob.crt --ca-cert root.crt --ca-key elsewhere/ca.key --out new.crt');
    expect(listed()).toHaveLength(3);
  });

  test('must be named for a key from a pipe', () => {
    const piped = `cat root.key | picnic-pq ${commands[0].replace('root.key', '-')}`;
    expect(folder.shell(piped)).toEqual(failure(2, '--ledger'));
    expect(folder.shell(`${piped} --ledger root.ledger`).status).toBe(0);
    expect(listed()).toHaveLength(3);
  });

  test('that cannot be written keeps the certificate from being handed out', () => {
    const script = `ulimit -f 1; picnic-pq cert issue --request bob.csr ${CA} --out -`;
    expect(folder.shell(script)).toEqual(failure(2, 'Cannot write root.ledger'));
  });

  test('is listed without the passphrase', () => {
    folder.write('passphrase', 'sesame');
    folder.succeed('key passphrase root.key --new-passphrase-file passphrase');
    const { notBefore, notAfter, serialNumber, fingerprint } = inspect('bob.crt');
    expect(listed()).toEqual([
      { serialNumber, subject: 'CN=bob', fingerprint, notBefore, notAfter, status: 'valid' },
      expect.objectContaining({ subject: 'CN=team' }),
    ]);
  });
});

test.each([
  ['picnic-L3-FS', 'picnic-L1-FS', '--usage serverAuth', 'Each TLS handshake will fail'],
  ['picnic-L5-full', 'picnic-L1-FS', '--dns a.test', 'Each TLS handshake will fail'],
  ['picnic-L1-FS', 'picnic-L5-UR', '--usage clientAuth', "a CA's signature in this chain"],
])('a key of %s under one of %s, with %s, is warned of', (leaf, issuer, terms, text) => {
  folder.succeed(`keygen --out leaf --set ${leaf}`);
  folder.succeed(`keygen --out ca --set ${issuer}`);
  folder.succeed('cert self --key ca.key --subject CN=ca --ca --out ca.crt');
  folder.succeed('cert request --key leaf.key --subject CN=leaf --out leaf.csr');
  const issuing = `cert issue --request leaf.csr ${asIssuer('ca')} --out leaf.crt`;
  folder.succeed(issuing);
  expect(folder.run(`${issuing} ${terms}`)).toEqual(warning(text));
});
