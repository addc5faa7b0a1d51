import { Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.write('passphrase', 'open\n');
  folder.succeed('keygen --out alice');
  folder.succeed('keygen --out root');
  folder.succeed('cert self --key root.key --subject CN=Root --ca --out root.crt');
  folder.succeed('cert request --key alice.key --subject CN=A --out alice.csr');
  folder.succeed('cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out a.crt');
  folder.succeed('sign note --key alice.key --cert a.crt');
  folder.succeed('sign note --key alice.key --raw');
});

describe('an option without its value', () => {
  test.each([
    ['keygen --out --encrypt', '--out'],
    ['keygen --out --passphrase-file=passphrase', '--out'],
    ['sign note --key alice.key --description --attach', '--description'],
    ['cert self --key root.key --subject CN=R --out --ca', '--out'],
  ])('is refused in "%s", and nothing is written', (args, flag) => {
    const before = folder.list();
    expect(folder.run(args)).toEqual(failure(2, `${flag} has no value`));
    expect(folder.list()).toEqual(before);
  });

  test('is not assumed of a value that is joined to it, or of a file after --', () => {
    for (const name of ['--out', '--json']) {
      folder.write(name, 'Hello');
    }
    folder.succeed('sign --key alice.key --description=--attach -- --out --json');
    expect(folder.succeed('verify --key alice.pub -- --out')).toContain('--attach');
  });
});

describe('an option that is given twice', () => {
  test.each([
    ['cert request --key alice.key --subject CN=Other --subject CN=A --out -', '--subject'],
    ['sign note --key root.key --key=alice.key', '--key'],
    ['verify note --keys root.pub --keys alice.pub', '--keys'],
    ['verify note --key alice.pub --signature note --signature note.p7s', '--signature'],
    ['cert verify a.crt --trust root.crt --at 2001-01-01 --at 2002-01-01', '--at'],
    ['sign note --key alice.key --raw --context a --context b', '--context'],
    [
      'cert self --key root.key --subject CN=R --ca --path-length 0 --path-length 1',
      '--path-length',
    ],
    ['keygen --out one --out two', '--out'],
    ['keygen --out one --set picnic-L1-FS --set picnic3-L1', '--set'],
  ])('is refused in "%s"', (args, flag) => {
    expect(folder.run(args)).toEqual(failure(2, `${flag} is given twice`));
  });

  test('may have the same value', () => {
    const args = 'verify note --raw --raw --key alice.pub --key alice.pub';
    expect(folder.succeed(args)).toContain('Valid');
  });
});

test.each([
  ['sign note --key alice.key --raw', '--passphrase-file passphrase'],
  ['cert request --key alice.key --subject CN=A --out b.csr', '--passphrase-file passphrase'],
  ['inspect alice.key --json', '--passphrase-file passphrase'],
  ['inspect root.crt', '--decrypt'],
])('"%s" warns that it ignores %s', (args, option) => {
  expect(folder.run(`${args} ${option}`)).toEqual({
    ...warning(`${option.split(' ')[0]} is ignored`),
    stdout: folder.succeed(args),
  });
});

test('--encrypt takes its passphrase from --passphrase-file', () => {
  folder.succeed('keygen --out locked --encrypt --passphrase-file passphrase');
  const text = folder.succeed('inspect locked.key --decrypt --passphrase-file passphrase');
  expect(text).toMatch(/encrypted secret key.*fingerprint/s);
});

test('a public key among the trust anchors is warned of', () => {
  folder.write('mixed', Buffer.concat([folder.read('root.crt'), folder.read('alice.pub')]));
  expect(folder.run('verify note --trust mixed')).toEqual(
    warning('mixed also holds a public key, which is ignored'),
  );
});

test.each([
  ['verify note --key alice.pub --at 2001-01-01', '--at would not be used'],
  ['verify note --key alice.pub --chain root.crt', '--chain would not be used'],
  ['verify note --key alice.pub --raw --at 2001-01-01', 'cannot be used with'],
  ["verify note --trust root.crt --subject ''", '--subject'],
  ["cert self --key root.key --subject '' --out -", 'subject'],
  ["sign note --key alice.key --raw --context ''", 'context must be'],
  ["verify note --key alice.pub --raw --context ''", 'context must be'],
  ["verify note --key alice.pub --context ''", 'needs --raw'],
  ["verify note --key ''", 'empty name'],
  ["verify note --key alice.pub --signature ''", 'empty name'],
  ["sign note --key alice.key --cert ''", 'empty name'],
  ["sign note --key alice.key --out ''", 'the name of a file'],
  ["keygen --out never --passphrase-file ''", 'ENOENT'],
  ['inspect alice.key --passphrase-file missing', 'ENOENT'],
  ['sign note --key alice.key --passphrase-file missing --out -', 'ENOENT'],
  ['inspect note note', 'too many arguments'],
  ['keygen surplus --out never', 'too many arguments'],
  ['cert self --key root.key --subject CN=R --path-length 0 --out -', 'only for a CA'],
  [`cert self --key root.key --subject "$(printf 'CN=caf\\351')" --out -`, 'UTF-8'],
  [`verify note --trust root.crt --subject "$(printf 'CN=caf\\351')"`, 'UTF-8'],
  [`keygen --out "$(printf 'caf\\351')"`, 'UTF-8'],
])('%s is refused', (args, text) => {
  expect(folder.shell(`picnic-pq ${args}`)).toEqual(failure(2, text));
});

test.each(['verify note -h', '--version verify note', '-Vx', 'help verify note', '-h --json'])(
  '"%s" says that it did nothing',
  (args) => {
    expect(folder.run(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Nothing was done'),
    });
  },
);

test.each(['help cert issue', 'cert help issue', '--help cert issue'])(
  '"%s" is the help of that command',
  (args) => {
    expect(folder.succeed(args)).toContain('Usage: picnic-pq cert issue');
  },
);

test('a file may be named help', () => {
  expect(folder.run('verify help')).toEqual(failure(2, 'Say whom you expect'));
});
