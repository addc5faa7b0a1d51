import { chmodSync, linkSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { Folder, failure, toPem, warning } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.write('first', 'open\n');
  folder.write('second', 'sesame\n');
  folder.write('empty', '\n');
  folder.certify('old');
  folder.succeed('keygen --out new --set picnic3-L1');
  folder.succeed('keygen --out locked --passphrase-file first');
});

describe('key public', () => {
  test('gives what keygen wrote', () => {
    folder.succeed('key public locked.key --passphrase-file first --out found.pub');
    expect(folder.read('found.pub')).toEqual(folder.read('locked.pub'));
    expect(folder.succeed('key public old.key --out -')).toBe(folder.read('old.pub').toString());
  });

  test.each([
    ['old.key --out new.pub', 'never overwritten'],
    ['old.key --out old.key', 'is an input'],
    ['old.pub --out -', 'This is a public key'],
    ['locked.key --out -', 'ERR_PASSPHRASE_REQUIRED'],
  ])('%s says "%s"', (args, text) => {
    expect(folder.run(`key public ${args}`)).toEqual(failure(2, text));
  });
});

describe('a key set', () => {
  beforeAll(() => {
    folder.succeed('key set old.pub new.pub --out keys.json');
    folder.write('mixed', Buffer.concat([folder.read('old.pub'), folder.read('old.crt')]));
  });

  test.each(['old', 'new'])('accepts the %s key, and says that it was that one', (name) => {
    const fingerprint = folder.fingerprintOf(`${name}.pub`);
    for (const raw of ['', ' --raw']) {
      folder.run(`sign note --key ${name}.key${raw}`);
      const result = folder.json(`verify note --keys keys.json${raw}`);
      expect(result).toMatchObject({ status: 0, fingerprint });
    }
  });

  test('grows by a key, and holds each once', () => {
    folder.succeed('key set keys.json locked.pub old.pub --out more.json');
    const expected = ['old', 'new', 'locked'].map((name) => folder.fingerprintOf(`${name}.pub`));
    expect(folder.json('inspect more.json').contents).toMatchObject([
      { type: 'key set', keys: expected.map((fingerprint) => ({ fingerprint })) },
    ]);
  });

  test('may be several PEM keys', () => {
    folder.write('pair', Buffer.concat([folder.read('old.pub'), folder.read('new.pub')]));
    folder.succeed('sign pair --key new.key');
    folder.succeed('verify pair --keys pair');
  });

  test('does not accept another key', () => {
    folder.succeed('sign first --key locked.key --passphrase-file first');
    expect(folder.run('verify first --keys keys.json')).toEqual(failure(1, 'ERR_WRONG_SIGNER'));
  });

  test.each([
    ['key set old.pub --out keys.json', 'never overwritten'],
    ['key set old.pub new.key --out -', 'new.key: This holds a secret key'],
    ['verify note --keys mixed', 'This holds a certificate'],
    ['key set old.crt --out -', 'It is a certificate'],
    ['verify note --keys old.crt', 'use --trust'],
    ['verify note --key keys.json', 'use --keys'],
    ['verify note --keys keys.json --key old.pub', 'cannot be used with'],
    ['verify note --keys keys.json --trust old.crt', 'cannot be used with'],
    ['verify note --keys keys.json --subject CN=old', 'cannot be used with'],
  ])('%s says "%s"', (args, text) => {
    expect(folder.run(args)).toEqual(failure(2, text));
  });
});

describe('key passphrase', () => {
  const encrypt = (file: string) =>
    folder.run(`key passphrase ${file} --new-passphrase-file first`);
  const decrypt = (file: string) =>
    folder.run(`key passphrase ${file} --passphrase-file first --remove`);
  const QUIETLY = { status: 0, stderr: '' };

  function writeKey(file: string, data: string | Uint8Array): void {
    folder.write(file, data);
    chmodSync(folder.path(file), 0o600);
  }

  test('sets, changes and removes it, and the mode stays', () => {
    writeKey('cycle', folder.read('old.key'));
    chmodSync(folder.path('cycle'), 0o400);
    folder.succeed('key passphrase cycle --new-passphrase-file second');
    folder.succeed('key passphrase cycle --passphrase-file second --new-passphrase-file first');
    expect(folder.json('inspect cycle --passphrase-file second').code).toBe('ERR_WRONG_PASSPHRASE');
    expect(decrypt('cycle')).toMatchObject(QUIETLY);
    expect(folder.read('cycle')).toEqual(folder.read('old.key'));
    expect(statSync(folder.path('cycle')).mode & 0o777).toBe(0o400);
    expect(folder.succeed('key passphrase cycle --remove')).toBe('cycle has no passphrase\n');
  });

  const bundle = () => `# café\n${folder.read('old.crt')}${folder.read('old.key')}The end\n`;

  test.each<[string, () => string | Uint8Array]>([
    ['DER', () => folder.readDer('old.key')],
    ['a bundle with comments', bundle],
    ['a bundle in Latin-1', () => Buffer.from(bundle(), 'latin1')],
    ["Windows' line ends", () => bundle().replaceAll('\n', '\r\n')],
    ['UTF-16', () => Buffer.from(`\ufeff${bundle()}`, 'utf16le')],
    ['big-endian UTF-16', () => Buffer.from(`\ufeff${bundle()}`, 'utf16le').swap16()],
    ['a variable', () => `KEY=${JSON.stringify(folder.read('old.key').toString())}\n`],
  ])('leaves all else in %s as it was', (_, contents) => {
    writeKey('form', contents());
    const before = folder.read('form');
    expect(encrypt('form')).toMatchObject(QUIETLY);
    expect(folder.json('sign note --key form').code).toBe('ERR_PASSPHRASE_REQUIRED');
    expect(decrypt('form')).toMatchObject(QUIETLY);
    expect(folder.read('form').equals(before)).toBe(true);
  });

  test('turns a raw key into PEM, and says so', () => {
    writeKey('raw', folder.readDer('old.key').subarray(-49));
    expect(encrypt('raw')).toEqual(warning('is now PEM'));
    decrypt('raw');
    expect(folder.read('raw')).toEqual(folder.read('old.key'));
  });

  test('follows a symbolic link, and leaves no clear key under a hard one', () => {
    writeKey('linked', folder.read('old.key'));
    symlinkSync('linked', folder.path('soft'));
    linkSync(folder.path('linked'), folder.path('hard'));
    expect(encrypt('soft')).toEqual(failure(2, 'would keep the key unencrypted'));
    rmSync(folder.path('hard'));
    expect(encrypt('soft')).toMatchObject(QUIETLY);
    expect(lstatSync(folder.path('soft')).isSymbolicLink()).toBe(true);
    expect(folder.read('linked').toString()).toContain('ENCRYPTED');
  });

  test.each<[string, (raw: Buffer) => string]>([
    ['in hex', (raw) => `priv:\n${raw.toString('hex').replace(/..(?!$)/g, '$&:')}\n`],
    ['in base64', (raw) => `KEY=${raw.toString('base64')}\n`],
    ['in base64url', (raw) => `priv: ${raw.toString('base64url')}\n`],
    ['in decimal', (raw) => `[${raw.join(', ')}]\n`],
    ['commented out', () => folder.read('old.key').toString().replace(/^/gm, '# ')],
  ])('leaves no copy of the key %s beside the encrypted one', (_, spell) => {
    writeKey('twice', folder.read('old.key') + spell(folder.readDer('old.key').subarray(-49)));
    expect(encrypt('twice')).toEqual(failure(2, 'would stay readable'));
  });

  test('keeps from others a key that it bares', () => {
    writeKey('shared', folder.read('locked.key'));
    chmodSync(folder.path('shared'), 0o644);
    expect(decrypt('shared')).toMatchObject(QUIETLY);
    expect(statSync(folder.path('shared')).mode & 0o777).toBe(0o600);
  });

  test.each([
    ['locked.key --passphrase-file second --remove', 'ERR_WRONG_PASSPHRASE'],
    ['locked.key --passphrase-file first --new-passphrase-file empty', 'first line is empty'],
    ['locked.key --new-passphrase-file second --remove', 'cannot be used with'],
    ['locked.key --new-passphrase-file sesame', 'read --new-passphrase-file, which takes a file'],
    ['locked.key --passphrase-file - --new-passphrase-file -', 'Only one input'],
    ['old.key', 'Use --new-passphrase-file'],
    ['old.pub --remove', 'This is a public key'],
    ['backup --passphrase-file first --new-passphrase-file second', "a vault's backup"],
  ])('%s says "%s", and changes nothing', (args, text) => {
    folder.write(
      'backup',
      toPem('PICNIC VAULT RECORD', Buffer.from('{}')) + folder.read('locked.key'),
    );
    const [file] = args.split(' ');
    const before = folder.read(file);
    expect(folder.run(`key passphrase ${args}`)).toEqual(failure(2, text));
    expect(folder.read(file)).toEqual(before);
  });

  test('a write that fails leaves the key, and nothing else', () => {
    const before = [folder.list(), folder.read('old.key')];
    const changing = 'picnic-pq key passphrase old.key --new-passphrase-file first';
    expect(folder.shell(`ulimit -f 0; ${changing}`)).toEqual(failure(2, 'file too large'));
    expect([folder.list(), folder.read('old.key')]).toEqual(before);
  });
});
