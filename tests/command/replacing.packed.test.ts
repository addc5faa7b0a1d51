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
  ['named-raw', ' --raw', 'named-raw.out'],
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

test("another program's signature is kept, under a name that was free", () => {
  folder.write('foreign', 'Hello');
  folder.write('foreign.sig', '-----BEGIN PGP SIGNATURE-----');
  folder.write('foreign.sig.1', 'mine');
  expect(folder.run('sign foreign --key a.key --raw')).toEqual(warning('kept as foreign.sig.2'));
  expect(folder.read('foreign.sig.1').toString()).toBe('mine');
  expect(folder.read('foreign.sig.2').toString()).toContain('PGP');
});

test('a certificate does not destroy a signature either', () => {
  folder.succeed('sign a.pub --key a.key --out slip');
  expect(folder.run('cert self --key b.key --subject CN=B --out slip')).toEqual(warning('slip.1'));
  folder.succeed('verify a.pub --key a.pub --signature slip.1');
});

test('signers that run at once lose no signature', () => {
  folder.write('shared', 'Hello');
  const script = SIGNERS.map((signer) => `picnic-pq sign shared --key ${signer}.key &`).join(' ');
  folder.shell(`${script} wait`);
  const signatures = filesLike('shared.p7s').map((name) => folder.read(name).toString('hex'));
  expect(new Set(signatures).size).toBe(SIGNERS.length);
  expect(filesLike('.')).toEqual([]);
});

test('a write that fails leaves the other signature where it was', () => {
  folder.write('full', 'Hello');
  folder.succeed('sign full --key a.key');
  const result = folder.shell('ulimit -f 8; picnic-pq sign full --key b.key');
  expect(result).toEqual(failure(2, 'file too large'));
  expect(filesLike('full')).toEqual(['full', 'full.p7s']);
  folder.succeed('verify full --key a.pub');
});

test.each<[string, (der: Buffer) => string | Buffer]>([
  ['a raw key with a line end', (der) => Buffer.concat([der.subarray(-49), Buffer.from('\n')])],
  ['base64 without armour', (der) => `${der.toString('base64')}\n`],
  ['a large file that starts with a key', (der) => Buffer.concat([der], 2 ** 25)],
])('--out does not replace %s', (_, store) => {
  folder.write('stored', store(folder.readDer('b.key')));
  const before = folder.read('stored');
  expect(folder.run('sign a.pub --key a.key --out stored')).toEqual(
    failure(2, 'never overwritten'),
  );
  expect(folder.read('stored').equals(before)).toBe(true);
});
