import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

function expectNotToQuote(text: string, secret: string): void {
  const pieces = secret.replace(/-----.*-----/g, '').match(/[\w+/]{12}/g) ?? [];
  expect(pieces).not.toEqual([]);
  expect(pieces.filter((piece) => text.toLowerCase().includes(piece.toLowerCase()))).toEqual([]);
}

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.succeed('keygen --out alice');
  const der = folder.readDer('alice.key');
  const raw = der.subarray(-49);
  folder.write('jwk', JSON.stringify({ kty: 'AKP', priv: raw.toString('base64url') }));
  folder.write('der.base64', der.toString('base64').replace(/.{64}/, '$&\n'));
  folder.write('der.hex', der.toString('hex'));
  folder.write('raw.base64', raw.toString('base64'));
  folder.write('raw.hex', raw.toString('hex'));
  folder.write('raw', raw);
});

function runWithKey(args: string, file: string): string {
  const before = folder.list();
  const { status, stdout, stderr } = folder.shell(`key=$(cat ${file}); picnic-pq ${args}`);
  expect(status).toBe(2);
  expect(folder.list()).toEqual(before);
  expectNotToQuote(stdout + stderr, folder.read(file).toString());
  return stdout + stderr;
}

test.each(['alice.key', 'jwk', 'der.base64', 'der.hex', 'raw.base64', 'raw.hex'])(
  'a key like %s is not quoted, and a file name is asked for',
  (file) => {
    expect(runWithKey('sign note --key "$key"', file)).toContain('give its file name');
    expect(runWithKey('verify note --key="$key" --json', file)).toContain('give its file name');
  },
);

describe.each(['alice.key', 'der.base64'])('a key like %s', (file) => {
  test.each([
    '"$key"',
    'inspect "$key"',
    'inspect -- "$key"',
    'sign --key $key',
    'sign note --key alice.key --out "$key"',
    'keygen --out "$key"',
    'cert self --key alice.key --out - --subject "$key"',
    'cert self --key alice.key --out - --subject CN=A --days "$key"',
  ])('is not quoted by: %s', (args) => {
    expect(runWithKey(args, file)).toMatch(/^Error: /);
  });
});

test.each(['./', 'keys/old/'])('a key after %s is not quoted', (path) => {
  expect(runWithKey(`sign note --key "${path}$key"`, 'raw.base64')).toContain('give its file name');
});

test('a secret key is not published as a description', () => {
  const result = folder.shell(
    'picnic-pq sign note --key alice.key --description "$(cat alice.key)"',
  );
  expect(result).toEqual(failure(2, 'would publish a secret key'));
  expectNotToQuote(result.stderr, folder.read('alice.key').toString());
});

test('a binary key is not quoted', () => {
  const result = folder.shell(`picnic-pq sign note --key "$(tr -d '\\0' < raw)"`);
  expect(result).toEqual(failure(2, 'Cannot read <not shown>: '));
});

test.each([
  '--passphrase=hunter2',
  '--passphrase hunter2',
  '-phunter2',
  '--passphrase-file hunter2',
])('a passphrase given as %s is not quoted', (option) => {
  const { status, stderr } = folder.run(`sign note --key alice.key ${option}`);
  expect(status).toBe(2);
  expect(stderr).not.toContain('hunter2');
});

test.each([64, 66, 128])('a file whose name is %i hex digits is signed and named', (length) => {
  const name = '01'.padEnd(length, 'c3');
  folder.write(name, 'Hello');
  expect(folder.succeed(`sign ${name} --key alice.key`)).toContain(`${name}.p7s`);
  expect(folder.succeed(`verify ${name} --key alice.pub`)).toContain(name);
});

test('a missing file that is named by its hash is named', () => {
  const name = '01'.padEnd(64, 'd4');
  expect(folder.run(`inspect ${name}`)).toEqual(failure(2, name));
});
