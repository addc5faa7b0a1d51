import { chmodSync, chownSync, statSync } from 'node:fs';
import { Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();
const SIGNERS = ['a', 'b', 'c'];

const filesLike = (prefix: string) => folder.list().filter((name) => name.startsWith(prefix));

beforeAll(() => {
  for (const signer of SIGNERS) {
    folder.succeed(`keygen --out ${signer}`);
  }
});

test.each([
  ['cms', '', 'cms.p7s'],
  ['raw', ' --raw', 'raw.sig'],
  ['named-cms', '', 'named-cms.out'],
])("signing %s keeps each other key's signature, and not its own", (file, raw, out) => {
  const outOption = out.endsWith('.out') ? ` --out ${out}` : '';
  const signWith = (signer: string) => `sign ${file} --key ${signer}.key${raw}${outOption}`;
  folder.write(file, 'Hello');
  folder.succeed(signWith('a'));
  expect(folder.run(signWith('b'))).toEqual(warning(`kept as ${out}.1`));
  expect(folder.run(signWith('c'))).toEqual(warning(`kept as ${out}.2`));
  folder.succeed(signWith('c'));

  expect(filesLike(out)).toEqual([out, `${out}.1`, `${out}.2`]);
  for (const [signer, suffix] of Object.entries({ a: '.1', b: '.2', c: '' })) {
    folder.succeed(`verify ${file} --key ${signer}.pub --signature ${out}${suffix}${raw}`);
  }
});

test('signing a changed file again leaves one signature', () => {
  for (const text of ['Draft', 'Final']) {
    folder.write('draft', text);
    folder.succeed('sign draft --key a.key');
  }
  expect(filesLike('draft')).toEqual(['draft', 'draft.p7s']);
});

test("another file's signature is kept when --out names it", () => {
  folder.write('lease', 'A lease');
  folder.write('memo', 'A memo');
  folder.succeed('sign lease --key a.key');
  expect(folder.run('sign memo --key a.key --out lease.p7s')).toEqual(warning('as lease.p7s.1'));
  folder.succeed('verify lease --key a.pub --signature lease.p7s.1');
});

test("someone else's certificate is kept, but not one of the same subject or key", () => {
  const certify = (key: string, name: string) =>
    `cert self --key ${key}.key --subject CN=${name} --out leaf.crt`;
  folder.succeed(certify('a', 'Alice'));
  folder.succeed(certify('b', 'Alice'));
  folder.succeed(certify('b', 'Bob'));
  const bobs = folder.read('leaf.crt');
  expect(folder.run(certify('c', 'Carol'))).toEqual(warning('kept as leaf.crt.1'));
  expect(folder.read('leaf.crt.1')).toEqual(bobs);
});

test("another key's signature is kept under a name that was free", () => {
  folder.write('taken', 'Hello');
  folder.write('taken.p7s.1', 'mine');
  folder.succeed('sign taken --key a.key');
  expect(folder.run('sign taken --key b.key')).toEqual(warning('kept as taken.p7s.2'));
  expect(folder.read('taken.p7s.1').toString()).toBe('mine');
});

test('signers that run at once lose no signature', () => {
  folder.write('shared', 'Hello');
  const script = SIGNERS.map((signer) => `picnic-pq sign shared --key ${signer}.key &`).join(' ');
  folder.shell(`${script} wait`);
  const signatures = filesLike('shared.p7s').map((name) => folder.read(name).toString('hex'));
  expect(new Set(signatures).size).toBe(SIGNERS.length);
  expect(filesLike('.')).toEqual([]);
});

test('a signature that appears while another is being written is kept', () => {
  folder.write('late', 'Hello');
  const outcome = folder.interrupted('sign late --key a.key', 1, 'picnic-pq sign late --key b.key');
  expect(outcome).toEqual(warning('kept as late.p7s.1'));
  folder.succeed('verify late --key a.pub');
  folder.succeed('verify late --key b.pub --signature late.p7s.1');
});

test('a write that fails leaves the other signature where it was', () => {
  folder.write('full', 'Hello');
  folder.succeed('sign full --key a.key');
  const result = folder.shell('ulimit -f 8; picnic-pq sign full --key b.key');
  expect(result).toEqual(failure(2, 'file too large'));
  expect(filesLike('full')).toEqual(['full', 'full.p7s']);
  folder.succeed('verify full --key a.pub');
});

describe('--out', () => {
  const WRITERS = {
    certificate: 'cert self --key a.key --subject CN=A --ca',
    request: 'cert request --key a.key --subject CN=A',
    signature: 'sign a.pub --key a.key',
    raw: 'sign a.pub --key a.key --raw',
    key: 'key public a.key',
    set: 'key set a.pub',
    configuration: 'tls-config --provider a.pub',
  };
  const text = (name: string) => folder.read(name).toString();
  const others: Record<string, () => string | Buffer> = {
    'a letter': () => 'Dear Alice,',
    'a photograph': () => Buffer.alloc(30_000, 0xd8),
    'a large file': () => Buffer.concat([folder.read('signature.out')], 2 ** 25),
    "another program's signature": () => '-----BEGIN PGP SIGNATURE-----',
    'a raw key': () => folder.readDer('b.key').subarray(-49),
    'a key without armour': () => folder.readDer('b.key').toString('base64'),
    'a key under the label of a certificate': () =>
      text('b.key').replaceAll('PRIVATE KEY', 'CERTIFICATE'),
    'a certificate and its key': () => text('certificate.out') + text('a.key'),
    'a certificate and a key that is commented out': () =>
      text('certificate.out') + text('a.key').replace(/^/gm, '# '),
    'notes that quote a certificate': () => `Our root:\n${text('certificate.out')}`,
    'a signature and more': () =>
      Buffer.concat([folder.read('signature.out'), folder.read('a.key')]),
  };

  function expectToKeep(contents: string | Buffer, writers: string[]): void {
    folder.write('kept', contents);
    for (const args of writers) {
      expect(folder.run(`${args} --out kept`)).toEqual(failure(2, 'EEXIST'));
    }
    expect(folder.read('kept').equals(Buffer.from(contents))).toBe(true);
  }

  beforeAll(() => {
    for (const [kind, args] of Object.entries(WRITERS)) {
      folder.write(`${kind}.out`, '');
      expect(folder.run(`${args} --out ${kind}.out`).status).toBe(0);
    }
  });

  test.each(Object.keys(WRITERS))(
    'over a %s replaces it only with its like, and never a key',
    (kind) => {
      const isReplaceable = !['key', 'set', 'raw'].includes(kind);
      const refused = Object.keys(WRITERS).filter((each) => each !== kind || !isReplaceable);
      expectToKeep(
        folder.read(`${kind}.out`),
        refused.map((each) => WRITERS[each]),
      );
      expect(folder.run(`${WRITERS[kind]} --out kept`).status).toBe(isReplaceable ? 0 : 2);
    },
  );

  test.each(Object.keys(others))('does not replace %s', (what) => {
    expectToKeep(others[what](), [WRITERS.certificate, WRITERS.signature, WRITERS.raw]);
  });

  test('keeps the mode and the group', () => {
    const path = folder.path('certificate.out');
    const group = process.getuid() === 0 ? 12345 : process.getgroups().at(-1);
    chownSync(path, -1, group);
    chmodSync(path, 0o664);
    expect(
      folder.shell(`umask 077; picnic-pq ${WRITERS.certificate} --out certificate.out`).status,
    ).toBe(0);
    expect([statSync(path).mode & 0o777, statSync(path).gid]).toEqual([0o664, group]);
  });
});
