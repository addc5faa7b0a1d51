// Whatever is done to a file, reading it gives a coded error or what the file said before.
import fc from 'fast-check';
import { PicnicError } from 'picnic-pq';
import { addTimestamp, signDocument, verifyDocument } from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import {
  certificateToPem,
  createCrl,
  createRequest,
  readCrl,
  verifyCertificate,
  verifyRequest,
} from 'picnic-pq/x509';
import { utf8, withBitsFlipped } from '../support/helpers.ts';
import { certifyCa, classicalKey } from './support/holders.ts';
import { keysOf, type Party, party } from './support/parties.ts';
import { answering, certifyTsa, signersOf, tokenOf, withTokens } from './support/timestamps.ts';

const RUNS = 400;
const passphrase = 'a passphrase';
const document = utf8('A document');
const { secretKey, publicKey } = keysOf('Leaf');
let trust: Uint8Array[];
let root: Party;
let leaf: Party;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  trust = [root.certificate];
  leaf = await party('Leaf', root);
});

/** Replaces up to three bytes by up to three. Most of a file is signature, so most edits go elsewhere. */
function mutationsOf(file: Uint8Array) {
  const structure = [0, Buffer.from(file).indexOf(Buffer.from('2a864886f70d010903', 'hex')) - 80];
  const near = (start) =>
    fc.integer({ min: Math.max(0, start), max: Math.min(file.length, Math.max(0, start) + 400) });
  const position = fc.noBias(fc.oneof(fc.nat(file.length), ...structure.map(near)));
  const splices = fc
    .tuple(position, fc.nat(3), fc.uint8Array({ maxLength: 3 }))
    .map(([at, cut, added]) =>
      Buffer.concat([file.subarray(0, at), added, file.subarray(at + cut)]),
    );
  const flips = fc
    .tuple(position, fc.nat(7))
    .map(([at, bit]) => withBitsFlipped(file, at, 1 << bit));
  return fc.oneof(
    flips,
    flips,
    splices,
    position.map((at) => file.subarray(0, at)),
  );
}

async function expectErrorOrSame(input, read, { numRuns = RUNS, mayBe = (_) => false } = {}) {
  const file = typeof input === 'string' ? utf8(input) : input;
  const original = await read(file);
  let errors = 0;
  const property = fc.asyncProperty(mutationsOf(file), async (mutated) => {
    const outcome = await (async () => read(mutated))().catch((error) => error);
    if (outcome instanceof PicnicError) {
      errors++;
    } else if (!mayBe(outcome)) {
      expect(outcome).toEqual(original);
    }
  });
  await fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
  expect(errors).toBeGreaterThan(numRuns / 4);
}

const asFile = (exported) => (exported.kty ? JSON.stringify(exported) : exported);

test.each(['pem', 'der', 'jwk'])('a secret key as %s', async (format) => {
  await expectErrorOrSame(asFile(await exportSecretKey(secretKey, format)), importSecretKey);
});

// A public key has no redundancy: a change within its own bytes gives another key of the same set.
test.each(['pem', 'der', 'jwk'])('a public key as %s', async (format) => {
  const mayBe = (key) => key[0] === publicKey[0] && key.length === publicKey.length;
  await expectErrorOrSame(asFile(exportPublicKey(publicKey, format)), importPublicKey, { mayBe });
});

test('an encrypted key', async () => {
  const file = await exportSecretKey(secretKey, 'der', { passphrase });
  await expectErrorOrSame(file, (bytes) => importSecretKey(bytes, { passphrase }), { numRuns: 40 });
});

test('a request', async () => {
  await expectErrorOrSame(await createRequest({ subject: 'CN=Leaf', secretKey }), verifyRequest);
});

test.each([
  ['DER', (der) => der],
  ['PEM', certificateToPem],
])('a certificate as %s', async (_, save) => {
  const read = async (bytes) =>
    (await verifyCertificate(bytes, { trust })).map(({ der }) => Buffer.from(der).toString('hex'));
  await expectErrorOrSame(save(leaf.certificate), read);
});

test("a document's signature", async () => {
  const bare = await signDocument(document, { secretKey });
  await expectErrorOrSame(bare, (bytes) => verifyDocument(document, bytes, { publicKey }));
  const certified = await signDocument(document, { secretKey, certificates: [leaf.certificate] });
  await expectErrorOrSame(certified, (bytes) => verifyDocument(document, bytes, { trust }));
});

test('a revocation list', async () => {
  const revoked = [{ serialNumber: '01', reason: 'superseded' }, { serialNumber: '02' }];
  const list = await createCrl({ issuer: root.certificate, secretKey: root.secretKey, revoked });
  await expectErrorOrSame(list, async (bytes) => {
    await verifyCertificate(leaf.certificate, { trust, crls: [bytes] });
    return readCrl(bytes);
  });
});

test('a signature of two', async () => {
  const addTo = await signDocument(document, { secretKey: keysOf('Other').secretKey });
  const both = await signDocument(document, { secretKey, certificates: [leaf.certificate], addTo });
  await expectErrorOrSame(both, (bytes) => verifyDocument(document, bytes, { trust }));
});

test('a time-stamp', async () => {
  const clockRoot = certifyCa('Clock Root', classicalKey('Ed25519'));
  const authority = answering(certifyTsa(classicalKey('Ed25519'), clockRoot));
  const trusting = { publicKey, timestampTrust: [clockRoot.certificate] };
  const bare = await signDocument(document, { secretKey });
  const token = tokenOf(signersOf(await addTimestamp(bare, authority))[0]);
  await expectErrorOrSame(token, (bytes) =>
    verifyDocument(document, withTokens(bare, bytes), trusting),
  );
});
