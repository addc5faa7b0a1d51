import { createCipheriv, generateKeyPairSync, pbkdf2Sync } from 'node:crypto';
import { exportPublicKey, exportSecretKey, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import { tlv as der } from '../formats/support/der.ts';
import { keysOf } from '../formats/support/parties.ts';
import {
  concat,
  expectError,
  expectRejection,
  hex,
  sets,
  withBitsFlipped,
} from '../support/helpers.ts';

const { secretKey, publicKey } = keysOf('keys');
const FORMATS = ['pem', 'der', 'jwk'];

test.each(sets)('$name keys go through every format', async ({ name }) => {
  const keys = keysOf('any', name);
  for (const format of FORMATS) {
    expect(importPublicKey(exportPublicKey(keys.publicKey, format))).toEqual(keys.publicKey);
    expect(await importSecretKey(await exportSecretKey(keys.secretKey, format))).toEqual(
      keys.secretKey,
    );
  }
  expect(importPublicKey(keys.publicKey)).toEqual(keys.publicKey);
  expect(await importSecretKey(keys.secretKey)).toEqual(keys.secretKey);
});

test('a JWK has the whole keys in base64url', async () => {
  const [pub, priv] = [publicKey, secretKey].map((key) => Buffer.from(key).toString('base64url'));
  expect(await exportSecretKey(secretKey, 'jwk')).toEqual({
    kty: 'AKP',
    alg: 'picnic-L1-full',
    pub,
    priv,
  });
});

describe('a JWK', () => {
  test.each([{ use: 'enc' }, { use: 1 }, { key_ops: ['encrypt'] }, { key_ops: 'sign verify' }])(
    'with %j is refused',
    async (members) => {
      expectError(
        () => importPublicKey({ ...exportPublicKey(publicKey, 'jwk'), ...members }),
        'ERR_INVALID_KEY',
      );
      const secret = { ...(await exportSecretKey(secretKey, 'jwk')), ...members };
      await expectRejection(() => importSecretKey(JSON.stringify(secret)), 'ERR_INVALID_KEY');
    },
  );

  test.each([{ use: 'sig' }, { key_ops: ['verify'] }, { key_ops: [] }])(
    'with %j is read',
    (members) => {
      expect(importPublicKey({ ...exportPublicKey(publicKey, 'jwk'), ...members })).toEqual(
        publicKey,
      );
    },
  );
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['indentation', (text) => text.replace(/^/gm, '    ')],
  ['one line', (text) => text.replaceAll('\n', ' ')],
])('a file saved with %s reads the same', async (_, save) => {
  const jwk = JSON.stringify(await exportSecretKey(secretKey, 'jwk'), null, 2);
  expect(await importSecretKey(save(jwk))).toEqual(secretKey);
  expect(await importSecretKey(save(await exportSecretKey(secretKey, 'pem')))).toEqual(secretKey);
  expect(importPublicKey(save(exportPublicKey(publicKey, 'pem')))).toEqual(publicKey);
});

test('PEM may have text and other blocks around it, and line ends written as \\n', async () => {
  const [secret, open] = [
    await exportSecretKey(secretKey, 'pem'),
    exportPublicKey(publicKey, 'pem'),
  ];
  expect(await importSecretKey(Buffer.from(`0 is the first key\n${open}${secret}Bye`))).toEqual(
    secretKey,
  );
  expect(importPublicKey(open.replaceAll('\n', '\\n'))).toEqual(publicKey);
  expect(importPublicKey(`{alice}\n${open}`)).toEqual(publicKey);
});

test('UTF-16 without a byte order mark is refused, and the message says so', () => {
  const pem = exportPublicKey(publicKey, 'pem');
  for (const text of [pem, `0 is the first key\n${pem}`, `\r\n${pem}`]) {
    for (const file of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
      expect(() => importPublicKey(file)).toThrow(/UTF-16 without a byte order mark/);
    }
  }
});

test('a block that is not wanted need not be readable', () => {
  const body = 'Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\nAAAA';
  const other = `-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----\n`;
  expect(importPublicKey(exportPublicKey(publicKey, 'pem') + other)).toEqual(publicKey);
});

test("Open Quantum Safe's keys import", async () => {
  const algorithm = der(0x30, der(6, '2b06010401823759020107'));
  const pkcs8 = (half) => der(0x30, '020100', algorithm, der(4, der(4, secretKey, half)));
  expect(importPublicKey(der(0x30, algorithm, der(3, '00', publicKey)))).toEqual(publicKey);
  expect(await importSecretKey(pkcs8(publicKey))).toEqual(secretKey);
  await expectRejection(() => importSecretKey(pkcs8(keysOf('other').publicKey)), 'ERR_INVALID_KEY');
});

describe('what is refused', () => {
  test('a key is never relabelled', async () => {
    const fs = keysOf('keys', 'picnic-L1-FS');
    const asUr = (bytes) => Buffer.from(hex(bytes).replace('02060101', '02060102'), 'hex');
    const inputs = [
      asUr(await exportSecretKey(fs.secretKey, 'der')),
      { ...(await exportSecretKey(fs.secretKey, 'jwk')), alg: 'picnic-L1-UR' },
    ];
    for (const input of inputs) {
      await expectRejection(() => importSecretKey(input), 'ERR_INVALID_KEY', /labelled/);
    }
    for (const input of [
      asUr(exportPublicKey(fs.publicKey, 'der')),
      { ...exportPublicKey(fs.publicKey, 'jwk'), alg: 'picnic-L1-UR' },
    ]) {
      expectError(() => importPublicKey(input), 'ERR_INVALID_KEY', /labelled/);
    }
  });

  test.each(FORMATS)('the wrong kind of key, as %s', async (format) => {
    const code = 'ERR_INVALID_KEY';
    const secret = await exportSecretKey(secretKey, format);
    expectError(() => importPublicKey(secret), code, /public key/);
    await expectRejection(
      () => importSecretKey(exportPublicKey(publicKey, format)),
      code,
      /secret key/,
    );
  });

  test.each(FORMATS)('a damaged key is not exported as %s', async (format) => {
    await expectRejection(
      () => exportSecretKey(withBitsFlipped(secretKey, 3), format),
      'ERR_INVALID_KEY',
    );
  });

  test("another algorithm's keys", async () => {
    const pair = generateKeyPairSync('ed25519');
    for (const format of ['pem', 'jwk']) {
      expectError(
        () => importPublicKey(pair.publicKey.export({ type: 'spki', format })),
        'ERR_UNSUPPORTED_ALGORITHM',
      );
      await expectRejection(
        () => importSecretKey(pair.privateKey.export({ type: 'pkcs8', format })),
        'ERR_UNSUPPORTED_ALGORITHM',
      );
    }
  });

  const pem = exportPublicKey(publicKey, 'pem');
  test.each(
    [
      ['', /neither DER nor PEM/],
      [pem.slice(0, 60), /cut short/],
      [pem + pem, /2 PUBLIC KEY blocks/],
      [pem.replace('\nM', '\n!'), /not base64/],
      [pem.replaceAll('PUBLIC KEY', 'CERTIFICATE'), /of the kind CERTIFICATE/],
      ['{"kty":', /not JSON/],
      [concat(exportPublicKey(publicKey, 'der'), [0]), /damaged/],
      [new Uint8Array(2 ** 24 + 1), /limit/],
    ].map(([input, message]) => ({ input, message })),
  )('input that gives $message', ({ input, message }) => {
    expectError(() => importPublicKey(input), 'ERR_INVALID_FORMAT', message);
  });

  test('wrong arguments', async () => {
    expectError(() => exportPublicKey(publicKey, 'PEM'), 'ERR_INVALID_ARGUMENT');
    expectError(() => importPublicKey(null), 'ERR_INVALID_ARGUMENT');
    for (const [format, options] of [
      ['jwk', { passphrase: 'a' }],
      ['pem', { passphrase: '' }],
      ['pem', { passphrase: null }],
      ['pem', { password: 'a' }],
    ]) {
      await expectRejection(
        () => exportSecretKey(secretKey, format, options),
        'ERR_INVALID_ARGUMENT',
      );
    }
  });
});

describe('passphrases', () => {
  test('a key opens with its passphrase, however its accents are typed, and with no other', async () => {
    const pem = await exportSecretKey(secretKey, 'pem', { passphrase: 'caf\u00e9' });
    expect(pem).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY-----\n/);
    for (const passphrase of ['cafe\u0301', Buffer.from('caf\u00e9')]) {
      expect(await importSecretKey(pem, { passphrase })).toEqual(secretKey);
    }
    await expectRejection(() => importSecretKey(pem), 'ERR_PASSPHRASE_REQUIRED');
    await expectRejection(
      () => importSecretKey(pem, { passphrase: 'cafe' }),
      'ERR_WRONG_PASSPHRASE',
    );
  });

  test.each(['deriveKey', 'decrypt'])(
    'a failure of %s that we do not know is not renamed',
    async (method) => {
      const file = await exportSecretKey(secretKey, 'der', { passphrase: 'a' });
      const failure = new TypeError('The runtime is at fault');
      const spy = jest.spyOn(crypto.subtle, method).mockRejectedValue(failure);
      await expect(
        importSecretKey(file, { passphrase: 'a' }).finally(() => spy.mockRestore()),
      ).rejects.toBe(failure);
    },
  );

  test('each export has 600,000 iterations, and a fresh salt and IV', async () => {
    const fields = async () => {
      const encoded = hex(await exportSecretKey(secretKey, 'der', { passphrase: 'a' }));
      return /0410(.{32})02030927c0.*012a0410(.{32})/.exec(encoded).slice(1);
    };
    expect(new Set([...(await fields()), ...(await fields())]).size).toBe(4);
  });

  /** PBES2 with the default HMAC-SHA-1 and AES-128, as older tools write. */
  async function olderKey(iterations: string, derivation = '2a864886f70d01050c', keyLength = '') {
    const [salt, iv] = [Buffer.alloc(8, 1), Buffer.alloc(16, 2)];
    const cipher = createCipheriv('aes-128-cbc', pbkdf2Sync('old', salt, 2048, 16, 'sha1'), iv);
    const encrypted = concat(
      cipher.update(await exportSecretKey(secretKey, 'der')),
      cipher.final(),
    );
    const pbkdf2 = der(
      0x30,
      der(6, derivation),
      der(0x30, der(4, salt), der(2, iterations), keyLength),
    );
    const aes = der(0x30, der(6, '608648016503040102'), der(4, iv));
    const pbes2 = der(0x30, der(6, '2a864886f70d01050d'), der(0x30, pbkdf2, aes));
    return importSecretKey(der(0x30, pbes2, der(4, encrypted)), { passphrase: 'old' });
  }

  test("other tools' parameters are read, within limits", async () => {
    expect(await olderKey('0800')).toEqual(secretKey);
    expect(await olderKey('0800', undefined, '020110')).toEqual(secretKey);
    await expectRejection(
      () => olderKey('0800', undefined, '020120'),
      'ERR_INVALID_FORMAT',
      /key length/,
    );
    await expectRejection(() => olderKey('7fffffff'), 'ERR_INVALID_FORMAT', /iteration count/);
    await expectRejection(
      () => olderKey('0800', '2b06010401da47040b'),
      'ERR_UNSUPPORTED_ALGORITHM',
    );
  });
});

test.each([
  [undefined, /^The key is undefined\. Pass text or bytes/],
  [new Blob(['a key']), /is a File or a Blob\. Pass its bytes/],
])('an unset variable or a picked file is named as such', (input, message) => {
  expectError(() => importPublicKey(input), 'ERR_INVALID_ARGUMENT', message);
});
