import { describeWithTool } from '../support/prerequisites.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  for (const args of [
    'keygen --out root',
    'keygen --out team',
    'keygen --out alice',
    'cert self --key root.key --subject CN=Root --ca --path-length 1 --out root.crt',
    'cert self --key team.key --subject CN=Root --ca --out impostor.crt',
    'cert request --key team.key --subject CN=Team --out team.csr',
    'cert issue --request team.csr --ca-cert root.crt --ca-key root.key --ca --days 900 --out team.crt',
    'cert request --key alice.key --subject CN=Alice --out alice.csr',
    'cert issue --request alice.csr --ca-cert team.crt --ca-key team.key --days 2 --out alice.crt',
    'sign note --key alice.key --cert alice.crt --cert team.crt',
  ]) {
    folder.succeed(args);
  }
  folder.write('cut.crt', folder.read('root.crt').subarray(0, 5000));

  const forged = folder.readDer('alice.csr');
  forged.write('Eliza', forged.indexOf('Alice'));
  folder.write('forged.csr', forged);
});

test('cert verify gives the chain, on the terms that were asked for', () => {
  const result = folder.json('cert verify alice.crt --trust root.crt --chain team.crt');
  expect(result).toMatchObject({
    status: 0,
    valid: true,
    chain: [
      { subject: 'CN=Alice', ca: false },
      { subject: 'CN=Team', ca: true },
      { subject: 'CN=Root', ca: true, pathLength: 1 },
    ],
  });
  const { notBefore, notAfter } = result.chain[0];
  expect((Date.parse(notAfter) - Date.parse(notBefore)) / 86_400_000).toBeCloseTo(2, 0);
});

test('verify names the signer, under any of the roots', () => {
  const result = folder.json(
    'verify note --trust root.crt --trust impostor.crt --subject CN=Alice',
  );
  expect(result).toMatchObject({ status: 0, valid: true, subject: 'CN=Alice' });
});

test.each([
  ['verify note --trust root.crt --subject CN=Bob', 1, 'ERR_WRONG_SIGNER'],
  ['verify note --trust root.crt --at 2999-01-01', 1, 'ERR_CERTIFICATE_EXPIRED'],
  ['verify note --trust impostor.crt', 1, 'Not valid: note.p7s: '],
  ['verify note --trust root.crt --at 01/02/2030', 2, 'ISO 8601'],
  ['verify note --trust root.crt --subject Alice', 2, 'ERR_INVALID_ARGUMENT'],
  ['verify note --trust cut.crt', 2, 'cut.crt: '],
  ['verify note --key alice.crt', 2, 'use --trust'],
  ['sign note --key team.key --cert alice.crt', 2, 'certificate'],
  ['cert verify alice.crt --trust root.crt', 1, 'ERR_UNTRUSTED_CERTIFICATE'],
  ['cert verify team.crt --trust root.crt --at 2001-01-01', 1, 'ERR_CERTIFICATE_NOT_YET_VALID'],
  ['cert verify cut.crt --trust root.crt', 1, 'cut.crt: '],
  ['cert verify team.crt --trust root.crt --chain cut.crt', 2, 'cut.crt: '],
  ['cert issue --request forged.csr --ca-cert root.crt --ca-key root.key --out -', 1, 'forged.csr'],
  ['cert issue --request team.csr --ca-cert alice.crt --ca-key alice.key --out -', 2, 'NOT_A_CA'],
  ['cert self --key root.key --subject CN=Root --days 1e3 --out -', 2, 'whole number'],
  ['cert request --key root.key --subject CN=Root --out alice.key', 2, 'never overwritten'],
  [
    'cert issue --request root.crt --ca-cert root.crt --ca-key root.key --out -',
    2,
    'This is a certificate, where a CSR belongs',
  ],
])('%s exits with %i and says "%s"', (args, status, text) => {
  expect(folder.run(args)).toEqual(failure(status, text));
});

test('inspect describes each part of a bundle', () => {
  const parts = ['alice.crt', 'alice.csr', 'alice.key'].map((name) => folder.read(name));
  folder.write('bundle', Buffer.concat(parts));
  const { fingerprint } = folder.json('inspect alice.pub').contents[0];
  expect(folder.json('inspect bundle').contents).toMatchObject([
    { type: 'certificate', subject: 'CN=Alice', issuer: 'CN=Team', fingerprint, verified: false },
    { type: 'request', subject: 'CN=Alice', fingerprint, verified: false },
    { type: 'secret key', fingerprint },
  ]);
});

test('a name cannot act on the terminal', () => {
  const subject = 'CN=a\\1B[2J\\0Ab';
  folder.succeed(`cert self --key alice.key --subject ${subject} --out odd.crt`);
  const text = folder.succeed('inspect odd.crt');
  expect(text).toMatch(/^[ -~\n]+$/);
  expect(text).toMatch(/subject: +CN=a.+2J.+b\n/);
});

describeWithTool('openssl', "OpenSSL's files", () => {
  function openssl(args: string): void {
    expect(folder.spawn('openssl', args.split(' ')).status).toBe(0);
  }

  beforeAll(() => {
    openssl('ecparam -name prime256v1 -genkey -noout -out ec.key');
    openssl('req -new -key ec.key -subj /CN=Web -addext subjectAltName=DNS:a.test -out web.csr');
    openssl('req -x509 -key ec.key -subj /CN=Other -out other.crt');
    folder.write('index', '');
    folder.write('ca.cnf', '[own]\ndatabase = index\ndefault_md = sha256\ndefault_crl_days = 1\n');
    openssl('ca -config ca.cnf -name own -gencrl -keyfile ec.key -cert other.crt -out other.crl');
  });

  test('the extensions that a request asks for are warned of', () => {
    const args = 'cert issue --request web.csr --ca-cert root.crt --ca-key root.key --out web.crt';
    expect(folder.run(args)).toEqual(warning('extensions that web.csr asks for'));
  });

  test("a CRL beside a signer's certificate is warned of", () => {
    folder.write('listed', Buffer.concat([folder.read('alice.crt'), folder.read('other.crl')]));
    expect(folder.run('sign note --key alice.key --cert listed --out listed.p7s')).toEqual(
      warning('which is ignored there'),
    );
  });
});

describeWithVectors("Bouncy Castle's pre-hash certificate", () => {
  test('needs --allow-prehash', () => {
    for (const name of ['root.cert.pem', 'leaf.cert.pem']) {
      folder.write(name, readVectorFile(`bouncycastle/picnic3-L1-prehash/${name}`));
    }
    const args = 'cert verify leaf.cert.pem --trust root.cert.pem --at 2030-01-01';
    expect(folder.run(args)).toEqual(failure(1, '--allow-prehash'));
    folder.succeed(`${args} --allow-prehash`);
  });
});
