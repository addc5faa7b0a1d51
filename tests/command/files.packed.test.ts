import { linkSync, lstatSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { keygen } from 'picnic-pq';
import { exportSecretKey } from 'picnic-pq/keys';
import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.write('passphrase', 'sésame ouvre\n');
  folder.succeed('keygen --out alice');
  folder.succeed('keygen --out locked --passphrase-file passphrase');
  folder.succeed('sign note --key alice.key');
});

describe('keygen', () => {
  test('keeps the secret key from other users, whatever the umask', () => {
    expect(folder.shell('umask 0; picnic-pq keygen --out open').status).toBe(0);
    expect(statSync(folder.path('open.key')).mode & 0o777).toBe(0o600);
  });

  test.each(['key', 'pub'])('writes neither half if the .%s exists', (extension) => {
    folder.write(`half-${extension}.${extension}`, 'mine');
    const before = folder.list();
    expect(folder.run(`keygen --out half-${extension}`)).toEqual(failure(2, 'never overwritten'));
    expect(folder.list()).toEqual(before);
  });
});

describe('--out', () => {
  beforeAll(() => {
    folder.write('key.der', folder.readDer('alice.key'));
    folder.write('locked.der', folder.readDer('locked.key'));
    folder.write('key.raw', folder.readDer('alice.key').subarray(-49));
    folder.write('edited.der', Buffer.concat([folder.readDer('alice.key'), Buffer.from('\n')]));
    folder.write('key.utf16', Buffer.from(`\ufeff${folder.read('alice.key')}`, 'utf16le'));
    folder.write('unmarked.utf16', folder.read('key.utf16').subarray(2));
    folder.write('key.jwk', '{ "kty": "OKP" }');
    folder.write('ssh', '-----BEGIN OPENSSH PRIVATE KEY-----\n');
    symlinkSync('locked.key', folder.path('key-link'));
    linkSync(folder.path('note'), folder.path('note-link'));
  });

  test.each([
    ...['alice.pub', 'key-link', 'key.der', 'locked.der', 'key.raw', 'key.jwk'].map((out) => [
      out,
      'a key is never overwritten',
    ]),
    ['edited.der', 'a key is never overwritten'],
    ['key.utf16', 'a key is never overwritten'],
    ['unmarked.utf16', 'only an empty file'],
    ['ssh', 'only an empty file'],
    ['note-link', 'is an input'],
    ['passphrase', 'is an input'],
  ])('does not replace %s', (out, reason) => {
    const before = folder.read(out);
    const result = folder.run(
      `sign note --key alice.key --passphrase-file passphrase --out ${out}`,
    );
    expect(result).toEqual(failure(2, reason));
    expect(folder.read(out)).toEqual(before);
  });

  test('does not replace the file on standard input', () => {
    const result = folder.shell('picnic-pq sign - --key alice.key --out note < note');
    expect(result).toEqual(failure(2, 'is an input'));
  });

  test('replaces an empty file, through a link', () => {
    folder.write('old', '');
    symlinkSync('old', folder.path('old-link'));
    folder.succeed('sign note --key alice.key --out old-link');
    expect(lstatSync(folder.path('old-link')).isSymbolicLink()).toBe(true);
    folder.succeed('verify note --key alice.pub --signature old');
  });
});

describe('a write that fails', () => {
  test.each([
    [8, 'sign note --key alice.key'],
    [0, 'keygen --out never'],
  ])('after %i blocks of "%s" leaves everything as it was', (blocks, args) => {
    const before = [folder.list(), folder.read('note.p7s')];
    const result = folder.shell(`ulimit -f ${blocks}; picnic-pq ${args}`);
    expect(result).toEqual(failure(2, 'file too large'));
    expect([folder.list(), folder.read('note.p7s')]).toEqual(before);
  });

  test('is reported for standard output', () => {
    const result = folder.shell('ulimit -f 8; picnic-pq sign - --key alice.key < note > cut');
    expect(result).toEqual(failure(2, 'Cannot write to standard output'));
  });

  test('is quiet if the reader has left, and keeps the verdict', () => {
    const script = '{ picnic-pq verify note --key locked.pub --json; echo $? >&2; } | true';
    expect(folder.shell(script).stderr).toBe('1\n');
  });

  test('is reported if the reader has left without the signature', () => {
    const script = '{ picnic-pq sign note --key alice.key --out -; echo $? >&2; } | true';
    expect(folder.shell(script).stderr).toMatch(/Cannot write to standard output.*\n2\n$/);
  });
});

test('one pipe cannot be two inputs, under any name', () => {
  const result = folder.shell('cat alice.key | picnic-pq sign - --key /dev/stdin --out twice');
  expect(result).toEqual(failure(2, 'same pipe'));
});

test.each([
  '-Vx.txt --key alice.pub',
  '-h --key alice.pub',
  'note --key alice.pub --signature --version',
  'note --key alice.pub --raw --context -Verified',
])('"verify %s" does not exit as valid', (args) => {
  expect(folder.run(`verify ${args}`).status).toBe(2);
});

test('a context that is not UTF-8 is refused', () => {
  const script = `picnic-pq sign note --key alice.key --raw --context "$(printf 'caf\\351')"`;
  expect(folder.shell(script)).toEqual(failure(2, 'UTF-8'));
});

describe('a passphrase file', () => {
  const unlock = 'inspect locked.key --passphrase-file variant';

  test.each([
    ['no line end', Buffer.from('sésame ouvre')],
    ['a byte order mark, CRLF and more lines', Buffer.from('\ufeffsésame ouvre\r\nmore\r\n')],
    ['UTF-16', Buffer.from('\ufeffsésame ouvre\r\n', 'utf16le')],
  ])('may have %s', (_, bytes) => {
    folder.write('variant', bytes);
    const { fingerprint } = folder.json('inspect locked.pub').contents[0];
    expect(folder.succeed(unlock)).toContain(fingerprint);
  });

  test.each([
    ['variant: Its first line is empty', Buffer.from('\nsésame ouvre')],
    ['variant: Save the passphrase as UTF-8', Buffer.from('sésame ouvre', 'latin1')],
    ['a space, which counts. [ERR_WRONG_PASSPHRASE]', Buffer.from('sésame ouvre ')],
  ])('is refused with "%s"', (text, bytes) => {
    folder.write('variant', bytes);
    expect(folder.run(unlock)).toEqual(failure(2, text));
  });

  test('in UTF-16 without a mark locks no new key, but opens one that it has locked', async () => {
    const bytes = Buffer.from('пароль', 'utf16le');
    folder.write('variant', bytes);
    const outcome = folder.run('keygen --out never --passphrase-file variant');
    expect(outcome).toEqual(failure(2, 'Save the passphrase as UTF-8'));

    const earlier = await exportSecretKey(keygen().secretKey, 'pem', { passphrase: bytes });
    folder.write('cyrillic.key', earlier);
    expect(folder.succeed('inspect cyrillic.key --passphrase-file variant')).toContain('picnic-L1');
  });

  test.each(['alice.key', 'alice.pub', 'locked.key', 'keys.json'])('is not %s', (file) => {
    folder.run('key set alice.pub --out keys.json');
    const outcome = folder.run(`keygen --out never --passphrase-file ${file}`);
    expect(outcome).toEqual(failure(2, 'whose first line is no secret'));
  });

  test('may be just such a first line, so that a key which was encrypted with one opens', () => {
    folder.write('line', '-----BEGIN PRIVATE KEY-----\n');
    folder.succeed('keygen --out slip --passphrase-file line');
    folder.succeed('key passphrase slip.key --passphrase-file line --remove');
  });

  test('is suggested where there is no terminal', () => {
    expect(folder.run('sign note --key locked.key')).toEqual(failure(2, '--passphrase-file'));
  });
});

test.each([
  ['verify note --key huge', 2, 'huge: It is over 16 MiB'],
  ['verify note --key /dev/zero', 2, 'It is over 16 MiB'],
  ['verify note --key alice.pub --signature huge', 1, 'huge: It is over 16 MiB'],
  ['sign huge --key alice.key --raw', 2, 'over 1 GiB'],
])('"%s" is refused for its size', (args, status, text) => {
  folder.write('huge', '');
  truncateSync(folder.path('huge'), 2 ** 30 + 1);
  expect(folder.run(args)).toEqual(failure(status, text));
});
