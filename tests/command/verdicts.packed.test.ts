import { readFileSync } from 'node:fs';
import { inConsumer } from '../packaging/support/project.ts';
import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.write('other', 'Goodbye');
  folder.succeed('keygen --out alice --set PICNIC3_L1');
  folder.succeed('keygen --out bob');
  folder.succeed('sign note --key alice.key');
  folder.succeed('sign note --key alice.key --raw --context notes');
  folder.write('cut.p7s', folder.read('note.p7s').subarray(0, 5000));
});

test('--version is that of the package', () => {
  const manifest = readFileSync(inConsumer('node_modules/picnic-pq/package.json'), 'utf8');
  expect(folder.succeed('--version')).toBe(`${JSON.parse(manifest).version}\n`);
});

test.each(['--help', 'help sign', 'cert issue -h'])('%s has examples', (args) => {
  expect(folder.succeed(args)).toContain('Examples:\n  picnic-pq ');
});

test('with no arguments it prints its help as an error', () => {
  expect(folder.run([])).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') });
});

test('verify names the key that signed', () => {
  const { fingerprint } = folder.json('inspect alice.pub').contents[0];
  expect(folder.json('verify note --key alice.pub')).toEqual({
    status: 0,
    valid: true,
    algorithm: 'picnic3-L1',
    fingerprint: expect.stringMatching(/^[0-9a-f]{64}$/),
    claimedSigningTime: expect.any(String),
    revocationChecked: false,
  });
  expect(folder.succeed('verify note --key alice.pub')).toContain(fingerprint);
});

test('a signature can be piped', () => {
  const script = `cat note | picnic-pq sign - --key bob.key |
    picnic-pq verify note --key bob.pub --signature -`;
  expect(folder.shell(script)).toMatchObject({ status: 0, stderr: '' });
});

test('a raw signature is the plain one that the library verifies', () => {
  folder.write('long', Buffer.alloc(1_000_000, 'piped in many pieces'));
  expect(folder.shell('cat long | picnic-pq sign - --key bob.key --raw > long.sig').status).toBe(0);
  const program = `
    const { readFileSync: read } = require('node:fs');
    const publicKey = require('picnic-pq/keys').importPublicKey(read('bob.pub'));
    require('picnic-pq').verify(read('long.sig'), read('long'), publicKey);`;
  expect(folder.spawn(process.execPath, ['--print', program]).stdout).toBe('true\n');
});

test.each([
  ['other --key alice.pub --signature note.p7s', 1, 'ERR_DOCUMENT_CHANGED'],
  ['note --key bob.pub', 1, 'ERR_WRONG_SIGNER'],
  ['note --key alice.pub --signature cut.p7s', 1, 'ERR_INVALID_FORMAT'],
  ['note --key alice.pub --raw', 1, 'ERR_BAD_SIGNATURE'],
  ['note --key cut.p7s', 2, 'ERR_INVALID_FORMAT'],
  ['note --key alice.key', 2, 'ERR_INVALID_KEY'],
  ['other --key alice.pub', 2, 'ENOENT'],
  ['note --key alice.pub --mistyped', 2, 'ERR_INVALID_ARGUMENT'],
])('verify %s --json exits with %i and %s', (args, status, code) => {
  const message = expect.any(String);
  const { faults: _faults, ...result } = folder.json(`verify ${args}`);
  const revocationChecked = status === 1 ? false : undefined;
  expect(result).toEqual({ status, valid: false, code, message, revocationChecked });
});

test.each([
  ['verify note --key alice.pub --signature cut.p7s', 1, 'Not valid: cut.p7s: '],
  ['verify note --key alice.pub --signature note.sig', 1, 'add --raw'],
  ['verify note --key alice.pub --signature note.p7s --raw', 1, 'leave out --raw'],
  ['verify note', 2, '--trust'],
  ['verify - --key alice.pub', 2, '--signature'],
  ['verify note --key alice.pub --subject CN=Alice', 2, 'cannot be used with'],
  ['sign - --key -', 2, 'Only one input'],
  ['sign . --key alice.key', 2, 'it is a folder'],
  ['sign note --key alice.pub', 2, 'alice.pub: This is a public key'],
  ['sign note --key alice.key --context notes', 2, 'needs --raw'],
  ['keygen --out carol --set rsa', 2, 'picnic-L5-UR'],
  ['inspect note', 2, 'note: '],
  ['verfy note', 2, 'Did you mean verify?'],
])('%s exits with %i and says "%s"', (args, status, text) => {
  expect(folder.run(args)).toEqual(failure(status, text));
});

test.each([
  ['note.p7s', 'signature'],
  ['note.sig', 'raw signature'],
])('inspect knows %s as a %s', (file, type) => {
  expect(folder.json(`inspect ${file}`)).toMatchObject({ status: 0, contents: [{ type }] });
});

test('inspect tells no more of a secret key than of its public key', () => {
  const ofPublicKey = folder.succeed('inspect alice.pub');
  expect(folder.succeed('inspect alice.key')).toBe(
    ofPublicKey.replace('alice.pub: public key', 'alice.key: secret key'),
  );
});

test("control characters in users' text are escaped wherever it is printed", () => {
  const name = 'a\x1b[2J\n\x9b\u202eb';
  const escaped = 'a\\u001b[2J\\u000a\\u009b\\u202eb';
  expect(folder.succeed(['keygen', '--out', name])).toContain(`${escaped}.key`);
  expect(folder.run(['inspect', name])).toEqual(failure(2, escaped));
  expect(folder.run([`--${name}`])).toEqual(failure(2, escaped));

  const { stdout } = folder.run(['inspect', name, '--json']);
  expect(stdout).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(stdout).message).toContain(name);
});
