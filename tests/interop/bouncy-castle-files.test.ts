import { createHash } from 'node:crypto';
import { getPublicKey, sign } from 'picnic-pq';
import { readSignature, verifyDocument } from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import { verifyCertificate, verifyRequest } from 'picnic-pq/x509';
import { expectRejection, hex } from '../support/helpers.ts';
import { describeWithVectors, readVectorBytes, readVectorFile } from '../support/vectors.ts';

const fromHex = (text: string) => Buffer.from(text, 'hex');
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

describeWithVectors("Bouncy Castle's files", () => {
  test('its keys of all sets import, sign as it does, and export to the same bytes', async () => {
    const { vectors } = JSON.parse(readVectorFile('bouncycastle/keys-and-signatures.json'));
    expect(vectors).toHaveLength(12);
    for (const { spki, pkcs8, message, signature, signatureSha256 } of vectors) {
      const secretKey = await importSecretKey(fromHex(pkcs8));
      const publicKey = importPublicKey(fromHex(spki));
      expect(getPublicKey(secretKey)).toEqual(publicKey);
      expect(hex(exportPublicKey(publicKey, 'der'))).toBe(spki);
      expect(hex(await exportSecretKey(secretKey, 'der'))).toBe(pkcs8);
      const ours = sign(fromHex(message), secretKey, { extraEntropy: false });
      expect(sha256(ours)).toBe(signatureSha256 ?? sha256(fromHex(signature)));
    }
  });

  async function checksOf(folder: string, options = {}) {
    const read = (name: string) => readVectorBytes(`bouncycastle/${folder}/${name}`);
    const keys = JSON.parse(read('pkcs8.json').toString());
    const publicKey = getPublicKey(await importSecretKey(fromHex(keys.leaf)));
    const rootKey = getPublicKey(await importSecretKey(fromHex(keys.root)));
    const trusting = { trust: [read('root.cert.pem')], at: new Date('2030-01-01'), ...options };
    const document = [readVectorBytes('bouncycastle/message.txt'), read('message.txt.p7s')];
    const leaf = { subject: 'CN=Example Leaf', publicKey };
    expect(readSignature(document[1]).signers[0].prehash).toBe(folder.endsWith('prehash'));
    return [
      [() => verifyRequest(read('leaf.csr.pem'), options), leaf],
      [() => verifyCertificate(read('leaf.cert.pem'), trusting), [leaf, { publicKey: rootKey }]],
      [() => verifyDocument(...document, trusting), leaf],
      [() => verifyDocument(...document, { publicKey, ...options }), { publicKey }],
    ];
  }

  test.each([
    ['picnic-L1-FS', {}],
    ['picnic3-L1', {}],
    ['picnic3-L1-prehash', { allowPrehash: true }],
  ])('%s verifies with %j', async (folder, options) => {
    for (const [check, expected] of await checksOf(folder, options)) {
      expect(await check()).toMatchObject(expected);
    }
  });

  test('pre-hash files are refused by default', async () => {
    for (const [check] of await checksOf('picnic3-L1-prehash')) {
      await expectRejection(check, 'ERR_PREHASH_NOT_ALLOWED');
    }
  });
});
