import fc from 'fast-check';
import { PicnicError } from 'picnic-pq';
import {
  addCrls,
  addTimestamp,
  attachDocument,
  detachDocument,
  openDocument,
  readSignature,
  signDocument,
  verifyDocument,
} from 'picnic-pq/document';
import { createCrl } from 'picnic-pq/x509';
import {
  bytes,
  edited,
  fieldsOf,
  indefinite,
  OCTET_STRING,
  pemOf,
  repeated,
  SEQUENCE,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import { classicalKey } from '../formats/support/holders.ts';
import { keysOf, party } from '../formats/support/parties.ts';
import { answering, certifyTsa } from '../formats/support/timestamps.ts';
import { expectRejection, hex, sampleBytes, utf8 } from '../support/helpers.ts';

const { secretKey, publicKey } = keysOf('Alice');
const contract = utf8('Alice pays Bob 10.');
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
const attached = async (document, options = {}) =>
  bytesOf(await attachDocument(document, await signDocument(document, { secretKey, ...options })));
const opened = async (file) => bytesOf((await openDocument(await file, { publicKey })).document);
const CONTENT = [1, 0, 2, 1, 0];

/** As a streaming tool writes it: every length around the content is indefinite. */
function streamed(file: Uint8Array, ...pieces: Uint8Array[]): Uint8Array {
  const [version, digests, encapsulated, ...rest] = fieldsOf(valueAt(file, [1, 0]));
  const content = indefinite(0xa0, indefinite(0x24, ...pieces));
  const inner = indefinite(SEQUENCE, valueAt(encapsulated, [0]), content);
  const signedData = indefinite(SEQUENCE, version, digests, inner, ...rest);
  return indefinite(SEQUENCE, valueAt(file, [0]), indefinite(0xa0, signedData));
}

test.each([0, 1, 127, 128, 255, 256, 4096, 65_535, 65_536, 2 ** 24 + 1])(
  'a document of %i bytes converts both ways, as one primitive string',
  async (length) => {
    const document = sampleBytes('a document', length);
    const signature = await signDocument(document, { secretKey });
    const file = await bytesOf(await attachDocument(document, signature));
    expect(Buffer.compare(valueAt(file, CONTENT), tlv(OCTET_STRING, document))).toBe(0);
    expect(hex((await detachDocument(file)).signature)).toBe(hex(signature));
    expect(Buffer.compare(await opened(new Blob([file])), document)).toBe(0);
  },
);

test('pieces are read wherever they are cut, with definite or indefinite lengths', async () => {
  const document = sampleBytes('more than two windows', 700_000);
  const file = await attached(document);
  const length = fc.oneof(fc.nat(3), fc.nat(300_000), fc.integer({ min: 261_900, max: 262_200 }));
  const property = fc.asyncProperty(fc.array(length), async (lengths) => {
    let at = 0;
    const pieces = [...lengths, document.length].map((each) => {
      at += each;
      return tlv(OCTET_STRING, document.subarray(at - each, at));
    });
    for (const form of [streamed(file, ...pieces), edited(file, CONTENT, tlv(0x24, ...pieces))]) {
      expect(Buffer.compare(await opened(form), document)).toBe(0);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('it opens as PEM, and with a line end after it', async () => {
  const file = await attached(contract);
  expect(await opened(utf8(pemOf('CMS', file)))).toEqual(contract);
  expect(await opened(bytes(file, '0d0a'))).toEqual(contract);
});

test.each(['DER', 'streamed'])(
  'a cut or mutated %s file gives a coded error or the document',
  async (form) => {
    const der = await attached(contract);
    const file = form === 'DER' ? der : streamed(der, tlv(OCTET_STRING, contract));
    const ends = [...Array(120).keys()].flatMap((at) => [at, file.length - 1 - at]);
    for (const at of ends) {
      await expectRejection(() => opened(file.subarray(0, at)), 'ERR_INVALID_FORMAT');
      for (const byte of [0, 0x80, file[at] + 1]) {
        const outcome = await opened(file.with(at, byte)).catch((error) => error);
        expect(outcome instanceof PicnicError ? contract : outcome).toEqual(contract);
      }
    }
  },
);

test('what is no single attached signature is refused, and so are countless pieces', async () => {
  const file = await attached(contract);
  await expectRejection(() => opened(bytes(file, file)), 'ERR_INVALID_FORMAT', /joined/);
  await expectRejection(
    () => opened(signDocument(contract, { secretKey })),
    'ERR_INVALID_FORMAT',
    /no document/,
  );
  await expectRejection(() => opened(new Uint8Array(2 ** 24 + 1)), 'ERR_INVALID_FORMAT', /16 MiB/);
  await expectRejection(
    () => opened(streamed(file, repeated('0400', 2 ** 20))),
    'ERR_INVALID_FORMAT',
    /limit/,
  );
  await expectRejection(() => opened('a file name'), 'ERR_INVALID_ARGUMENT');
});

test('a document beside an attached signature must be the same', async () => {
  const file = await attached(contract);
  const other = utf8('Alice pays Bob 99.');
  const swapped = edited(file, CONTENT, tlv(OCTET_STRING, other));
  await verifyDocument(contract, file, { publicKey });
  for (const work of [
    () => opened(swapped),
    () => verifyDocument(contract, swapped, { publicKey }),
    () => verifyDocument(other, swapped, { publicKey }),
    () => verifyDocument(other, file, { publicKey }),
    () => signDocument(contract, { secretKey, addTo: swapped }),
    () => attachDocument(other, file),
  ]) {
    await expectRejection(work, 'ERR_DOCUMENT_CHANGED');
  }
});

test("what is given out is not the caller's bytes", async () => {
  const file = await attached(contract);
  const opening = openDocument(file, { publicKey });
  file.fill(0);
  expect(await bytesOf((await opening).document)).toEqual(contract);
});

test('a Blob that was just signed is not hashed again', async () => {
  const [blob, onProgress] = [new Blob([contract]), jest.fn()];
  await attachDocument(blob, await signDocument(blob, { secretKey }), { onProgress });
  expect(onProgress).not.toHaveBeenCalled();
  const foreign = await signDocument(utf8('Another.'), { secretKey });
  await expectRejection(() => attachDocument(blob, foreign), 'ERR_DOCUMENT_CHANGED');
});

test('a signer, a stamp and CRLs are added, and it keeps its document', async () => {
  const root = await party('Root', undefined, { ca: true });
  const crl = await createCrl({ issuer: root.certificate, secretKey: root.secretKey });
  let file = await signDocument(contract, {
    secretKey: keysOf('Bob').secretKey,
    addTo: await attached(contract),
  });
  file = await addTimestamp(file, answering(certifyTsa(classicalKey())));
  file = await addCrls(file, [crl, crl]);
  expect(await addCrls(file, [pemOf('X509 CRL', crl)])).toEqual(file);
  expect(readSignature(file)).toMatchObject({
    attachedBytes: contract.length,
    signers: Array(2).fill({ claimedStampTime: expect.any(Date) }),
    crls: [{ issuer: 'CN=Root' }],
  });
  expect(await opened(file)).toEqual(contract);
  await expectRejection(() => addCrls(file, []), 'ERR_INVALID_ARGUMENT');
  await expectRejection(() => addCrls(file, [root.certificate]), 'ERR_INVALID_FORMAT');
});

test('a description is signed, and comes back as it was', async () => {
  const description = '\ufeffVersion 1.2 <b>€</b>\n';
  const file = Buffer.from(await attached(contract, { description }));
  expect((await openDocument(file, { publicKey })).description).toBe(description);
  expect(readSignature(file).signers[0].claimedDescription).toBe(description);
  file.write('1.3', file.indexOf('1.2 <b>'));
  await expectRejection(() => opened(file), 'ERR_BAD_SIGNATURE');
  for (const bad of ['', 'é'.repeat(2049), '\ud800', 7, null]) {
    await expectRejection(() => attached(contract, { description: bad }), 'ERR_INVALID_ARGUMENT');
  }
});
