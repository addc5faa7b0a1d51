// Each write of a command in turn: what a kill there leaves, and what a second command does there.
import { readCrl } from 'picnic-pq/x509';
import { asIssuer, Folder } from '../command/support/folder.ts';

const folder = new Folder();
const revoking = (serial: string) =>
  `cert revoke ${asIssuer('root')} --crl root.crl --serial ${serial}`;
const revokedSerials = () =>
  readCrl(folder.read('root.crl')).revoked.map(({ serialNumber }) => serialNumber);
let writes: number[];

beforeAll(() => {
  folder.certify('root');
  folder.succeed(`cert revoke ${asIssuer('root')} --crl root.crl --new`);
  writes = folder.writesOf(revoking('01')).map((_, index) => index + 1);
  expect(writes.length).toBeGreaterThan(10);
});

test('after a kill at any write, the next revocation succeeds', () => {
  for (const write of writes) {
    expect(folder.interrupted(revoking(`10${write + 10}`), write).status).toBe(null);
    expect(folder.run(revoking(`11${write + 10}`)).status).toBe(0);
  }
  const reported = writes.map((write) => `11${write + 10}`);
  expect(revokedSerials()).toEqual(expect.arrayContaining(['01', ...reported]));
});

test('a second command at any write succeeds, and so does the first', () => {
  for (const write of writes) {
    const [first, second] = [`20${write + 10}`, `21${write + 10}`];
    const outcome = folder.interrupted(revoking(first), write, `picnic-pq ${revoking(second)}`);
    expect(outcome.status).toBe(0);
    expect(revokedSerials()).toEqual(expect.arrayContaining([first, second]));
  }
});

test('of twelve at once, all succeed, and no hidden file is added', () => {
  const before = folder.list();
  const serials = Array.from({ length: 12 }, (_, index) => `30${index + 10}`);
  const script = serials.map((serial) => `(picnic-pq ${revoking(serial)} >&2 && echo ${serial}) &`);
  expect(
    folder
      .shell(`${script.join(' ')} wait`)
      .stdout.trim()
      .split('\n')
      .sort(),
  ).toEqual(serials);
  expect(revokedSerials()).toEqual(expect.arrayContaining(serials));
  expect(folder.list()).toEqual(before);
});

test('a kill at any write leaves a key that opens, and can be rewritten', () => {
  folder.write('passphrase', 'sesame');
  const removing = 'key passphrase copy.key --passphrase-file passphrase --remove';
  folder.succeed('keygen --out locked --passphrase-file passphrase');
  folder.write('copy.key', folder.read('locked.key'));
  for (const [index] of folder.writesOf(removing).entries()) {
    folder.write('copy.key', folder.read('locked.key'));
    expect(folder.interrupted(removing, index + 1).status).toBe(null);
    expect(folder.run(removing).status).toBe(0);
    expect(folder.fingerprintOf('copy.key')).toBe(folder.fingerprintOf('locked.pub'));
  }
});

test.each([
  ['the first key of a pair', 'keygen --out never', 1],
  ['the second', 'keygen --out never', 4],
  ['a rewritten key', 'key passphrase root.key --new-passphrase-file passphrase', 1],
])('Ctrl-C while %s is written leaves everything as it was', (_, args, write) => {
  folder.write('passphrase', 'sesame');
  const before = [folder.list(), folder.read('root.key')];
  expect(folder.interrupted(args, write, 'kill -INT $PPID').status).toBe(null);
  expect([folder.list(), folder.read('root.key')]).toEqual(before);
});

test.each([
  ['a rewritten file', revoking('02')],
  ['a replaced file', 'cert self --key root.key --subject CN=root --ca --out root.crt'],
  ['a new file', 'cert request --key root.key --subject CN=root --out root.csr'],
  ['a new key', 'keygen --out new'],
])('%s and its folder are flushed before success is reported', (_, args) => {
  const steps = folder.writesOf(args).filter((step) => step !== 'rmSync');
  expect(steps.join()).toMatch(/writeFileSync,fsync,((rename|link)Sync,)?flush folder,writeSync/);
  expect(steps.join()).not.toMatch(/(rename|link)Sync,(?!flush folder)/);
});
