import { generateKeyPairSync } from 'node:crypto';
import { keygen } from 'picnic-pq';
import { exportSecretKey } from 'picnic-pq/keys';
import { hideKeysAmong, withoutSecrets } from '../../ts/src/command/terminal/redact.ts';
import { sampleBytes } from '../support/helpers.ts';

const { secretKey } = keygen('picnic-L1-FS', { seed: new Uint8Array(32) });
const forms: Record<string, Buffer> = { 'raw key': Buffer.from(secretKey) };
let pem: string;

const wrapped = (text: string) => text.replace(/.{60}/g, '$&\n');

/** What a message would show of each argument. */
function shown(...args: string[]): string[] {
  hideKeysAmong(args);
  return args.map(withoutSecrets);
}

beforeAll(async () => {
  pem = await exportSecretKey(secretKey, 'pem');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  forms['PKCS #8 key'] = Buffer.from(await exportSecretKey(secretKey, 'der'));
  forms["cosigner's key"] = privateKey.export({ type: 'sec1', format: 'der' });
  forms['key of an unknown format'] = Buffer.from(sampleBytes('unknown', 64));
});

describe.each(['raw key', 'PKCS #8 key', "cosigner's key", 'key of an unknown format'])(
  'a %s',
  (form) => {
    test.each<[string, (key: Buffer) => string]>([
      ['in base64', (key) => wrapped(key.toString('base64'))],
      ['in base64url', (key) => key.toString('base64url')],
      ['in hex', (key) => wrapped(key.toString('hex').toUpperCase())],
      ['in hex with colons', (key) => key.toString('hex').replace(/..(?!$)/g, '$&:')],
      ['in decimal', (key) => key.join()],
      ['as JSON', (key) => JSON.stringify(new Uint8Array(key))],
      ['in a setting', (key) => `A=1\nKEY="${key.toString('base64')}"\nB=2\n`],
    ])('is hidden %s', (_, spell) => {
      expect(shown(spell(forms[form]))).toEqual(['<not shown>']);
    });
  },
);

test.each<[string, () => string]>([
  ['that is cut short', () => pem.slice(0, 100)],
  ['of which one line is given', () => pem.split('\n')[1]],
  ['without its first line', () => pem.slice(40)],
  ['under another label', () => pem.replaceAll('PRIVATE KEY', 'CERTIFICATE')],
  ['on one line', () => pem.replaceAll('\n', ' ')],
  ['with its line ends written out', () => JSON.stringify(pem)],
  ['in base64', () => btoa(pem)],
])('PEM %s is hidden', (_, spell) => {
  expect(shown(spell())).toEqual(['<not shown>']);
});

test('a key that fell apart into several arguments is hidden', () => {
  const lines = wrapped(forms['raw key'].toString('hex')).split('\n');
  expect(shown('sign', '--key', ...lines)).toEqual(['sign', '--key', '<not shown>', '<not shown>']);
  expect(shown('sign', ...pem.split(/\s/)).join(' ')).not.toMatch(/[\w+/]{16}/);
});

test('a login in a URL is hidden', () => {
  expect(shown('http://alice:hunter2@tsa.example/')).toEqual(['http://***@tsa.example/']);
});

test.each([
  ['a SHA-256 hash', ['01'.padEnd(64, 'c3')]],
  ['two serial numbers', ['--serial', '7f'.repeat(20), '--serial', '6e'.repeat(20)]],
  ['a new file in a deep folder', [`${__dirname}/${'../command/'.repeat(3)}${'name'.repeat(15)}`]],
  ['a long subject', [`CN=${'Alice '.repeat(10)},OU=${'Releases'.repeat(5)},O=Example`]],
])('%s is shown', (_, args) => {
  expect(shown(...args)).toEqual(args);
});
