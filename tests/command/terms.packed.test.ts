import { certify, certifyCa, classicalKey } from '../formats/support/holders.ts';
import { asIssuer, Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();
const ISSUING = `cert issue --request alice.csr ${asIssuer('root')}`;
const SERVER_AUTH = '1.3.6.1.5.5.7.3.1';

/** The command dates a certificate from now, so others come from the library. */
function writeCertificateFrom(year: number, file: string): void {
  const program = `
    const { readFileSync, writeFileSync } = require('node:fs');
    const { createSelfSigned } = require('picnic-pq/x509');
    require('picnic-pq/keys').importSecretKey(readFileSync('alice.key'))
      .then((secretKey) =>
        createSelfSigned({ subject: 'CN=alice', secretKey, notBefore: new Date('${year}') }))
      .then((der) => writeFileSync('${file}', der));`;
  expect(folder.spawn(process.execPath, ['--eval', program]).status).toBe(0);
}

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.certify('root');
  folder.certify('alice', 'root');
  folder.certify('web', 'root', '--usage serverAuth');
});

describe.each([ISSUING, 'cert self --key alice.key'])('%s', (command) => {
  test('sets the subject, the alternative names and the usages', () => {
    const names =
      '--dns a.test --dns b.test --ip 192.0.2.1 --ip 2001:db8::1 --email a@a.test --uri urn:a:b';
    const usages = '--usage serverAuth --usage 1.2.3';
    folder.succeed(`${command} --subject CN=Set ${names} ${usages} --out set.crt`);
    expect(folder.json('inspect set.crt').contents[0]).toMatchObject({
      subject: 'CN=Set',
      altNames: {
        dns: ['a.test', 'b.test'],
        ip: ['192.0.2.1', '2001:db8::1'],
        email: ['a@a.test'],
        uri: ['urn:a:b'],
      },
      extendedKeyUsages: [SERVER_AUTH, '1.2.3'],
    });
    expect(folder.succeed('inspect set.crt')).toMatch(/alt names:\n +dns: +a.test, b.test\n/);
  });

  test.each([
    ['--dns a..test', 'of the kind dns'],
    ['--ip 192.0.2.256', 'of the kind ip'],
    ['--email alice', 'of the kind email'],
    ['--usage everything', 'serverAuth'],
    ['--days 1 --hours 1', 'cannot be used with'],
    ['--crl-url root.crl', '--crl-url must be'],
    ['--permit-dns a.test', '--permit-dns or --permit-email is only for a CA'],
  ])('refuses %s', (flag, text) => {
    expect(folder.run(`${command} --subject CN=A ${flag} --out -`)).toEqual(failure(2, text));
  });
});

test('cert issue names the subject that it certified', () => {
  expect(folder.succeed(`${ISSUING} --subject CN=Other --out other.crt`)).toContain('CN=Other');
});

test("a subject that spells the library's options is printed as it is", () => {
  const subject = 'CN=pathLength,serialNumber=7';
  folder.succeed(`${ISSUING} --subject ${subject} --out spelt.crt`);
  const result = folder.run('cert verify spelt.crt --trust root.crt --at 2001-01-01');
  expect(result).toEqual(failure(1, `"${subject}"`));
});

test('a usage is enforced', () => {
  const checking = 'cert verify web.crt --trust root.crt --usage';
  expect(folder.json(`${checking} serverAuth`)).toMatchObject({ status: 0, usage: 'serverAuth' });
  expect(folder.run(`${checking} clientAuth`)).toEqual(failure(1, 'ERR_KEY_USAGE'));
  expect(folder.run(`${checking} everything`)).toEqual(failure(2, 'serverAuth'));
  expect(folder.run('sign note --key web.key --cert web.crt')).toEqual(failure(2, 'ERR_KEY_USAGE'));
});

test('a certificate that outlives its issuer is issued, with a warning', () => {
  expect(folder.run(`${ISSUING} --days 4000 --out long.crt`)).toEqual(
    warning('outlives its issuer'),
  );
  folder.succeed('cert verify long.crt --trust root.crt');
});

test.each([
  [2001, 'expired at 2002-01-01T00:00:00Z'],
  [2999, 'is not valid before 2999-01-01T00:00:00Z'],
])('signing with a certificate from %i warns, unless a current one is there too', (year, text) => {
  writeCertificateFrom(year, 'dated.crt');
  expect(folder.run('sign note --key alice.key --cert dated.crt')).toEqual(warning(text));
  folder.succeed('verify note --key alice.pub');
  folder.succeed('sign note --key alice.key --cert dated.crt --cert alice.crt');
});

describe('a Picnic key under an Ed25519 root', () => {
  beforeAll(() => {
    const root = certifyCa('Classical', classicalKey('Ed25519'));
    const leaf = certify('Mixed', { publicKeyInfo: folder.readDer('alice.pub') }, root);
    folder.write('ed.crt', root.certificate);
    folder.write('mixed.crt', leaf.certificate);
    folder.succeed('sign note --key alice.key --cert mixed.crt --out mixed.p7s');
  });

  test.each(['verify note --signature mixed.p7s', 'cert verify mixed.crt'])(
    '"%s" needs --allow-classical, and then says so',
    (command) => {
      expect(folder.run(`${command} --trust ed.crt`)).toEqual(failure(1, '--allow-classical'));
      const text = folder.succeed(`${command} --trust ed.crt --allow-classical`);
      expect(text).toMatch(/classical: +yes/);
    },
  );

  test('a chain without a classical link is not called classical', () => {
    const result = folder.json('cert verify alice.crt --trust root.crt --allow-classical');
    expect([result.status, result.classical]).toEqual([0, undefined]);
  });

  test('verify --key refuses the flag, as it checks no chain', () => {
    const result = folder.run('verify note --key alice.pub --allow-classical');
    expect(result).toEqual(failure(2, 'cannot be used with'));
  });
});
