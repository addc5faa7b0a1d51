// Anyone can add or remove a signer, so each is judged alone and their number proves nothing.
import { readSignature, signDocument, verifyDocument, verifySigners } from 'picnic-pq/document';
import {
  appending,
  bytes,
  edited,
  fieldsOf,
  integer,
  OCTET_STRING,
  pemOf,
  SET,
  SIGNATURE,
  sequence,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import { signedDataOf } from '../formats/support/forge.ts';
import { certify, classicalKey, picnicKey } from '../formats/support/holders.ts';
import { inDays, keysOf, type Party, party } from '../formats/support/parties.ts';
import { imprintOf, signersOf, tokenBy } from '../formats/support/timestamps.ts';
import { expectRejection, hex, utf8, withBitsFlipped } from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
const changed = utf8('Pay 99 to Alice');
let root: Party;
let alice: Party;
let bob: Party;
let byAlice: Uint8Array;
let byBoth: Uint8Array;

const signAs = ({ secretKey, certificate }, options = {}, source = document) =>
  signDocument(source, { secretKey, certificates: certificate && [certificate], ...options });
const byKey = (signature, { publicKey }) => verifyDocument(document, signature, { publicKey });
const byRoot = (signature, options = {}, source = document) =>
  verifyDocument(source, signature, { trust: [root.certificate], ...options });
const withSigners = (signature, ...signers) =>
  edited(signature, SIGNATURE.signers, tlv(SET, ...signers));

/** Each signer's subject or code, sorted. */
async function verdictsOn(signature, options = {}, source = document) {
  const results = await verifySigners(source, signature, { trust: [root.certificate], ...options });
  return results.map(({ value, reason }) => value?.subject ?? reason.code).sort();
}

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  [alice, bob] = [await party('Alice', root), await party('Bob', root, { days: 10 })];
  byAlice = await signAs(alice);
  byBoth = await signAs(bob, { addTo: byAlice });
});

describe('addTo', () => {
  test('keeps the signers byte for byte, with their certificates', async () => {
    expect(signersOf(byBoth)).toHaveLength(2);
    expect(signersOf(byBoth)).toContainEqual(signersOf(byAlice)[0]);
    const { certificates, signers } = readSignature(byBoth);
    expect(certificates).toHaveLength(2);
    expect(signers.map(({ claimedSubject }) => claimedSubject).sort()).toEqual([
      'CN=Alice',
      'CN=Bob',
    ]);
  });

  test('takes PEM, and carries a shared certificate once', async () => {
    const certificates = [bob.certificate, alice.certificate];
    const signature = await signAs(bob, { certificates, addTo: pemOf('CMS', byAlice) });
    expect(readSignature(signature).certificates).toHaveLength(2);
    expect(await verdictsOn(signature)).toEqual(['CN=Alice', 'CN=Bob']);
  });

  test('keeps what it cannot read: a foreign signer, and attached lists', async () => {
    const foreign = sequence(integer(9));
    const lists = 'a1023000';
    const addTo = edited(byAlice, SIGNATURE.signers, (old) =>
      bytes(lists, appending(foreign)(old)),
    );
    const signature = await signAs(bob, { addTo });
    expect(signersOf(signature)).toContainEqual(foreign);
    expect(hex(valueAt(signature, [1, 0, 4]))).toBe(lists);
    expect(readSignature(signature).signers).toHaveLength(2);
  });

  test('needs a signature over the same document', async () => {
    await expectRejection(() => signAs(bob, { addTo: byAlice }, changed), 'ERR_DOCUMENT_CHANGED');
    await expectRejection(
      () => signAs(bob, { addTo: byAlice, digest: 'sha512' }, changed),
      'ERR_DOCUMENT_CHANGED',
    );
    await expectRejection(() => signAs(bob, { addTo: root.certificate }), 'ERR_INVALID_FORMAT');
    await expectRejection(
      () => signAs(bob, { addTo: withSigners(byAlice) }),
      'ERR_SIGNATURE_POLICY',
    );
    await expectRejection(() => signAs(bob, { addTo: null }), 'ERR_INVALID_ARGUMENT');
  });

  test('mixes digests and kinds of label, over one reading of the document', async () => {
    const once = async function* () {
      yield document.subarray(0, 4);
      yield document.subarray(4);
    };
    const carol = keysOf('Carol', 'picnic3-L1');
    const signature = await signAs(carol, { addTo: byAlice, digest: 'sha512' }, once());
    const { version, digestAlgorithms } = signedDataOf(signature);
    expect([version, digestAlgorithms.length]).toEqual([3, 2]);
    const publicKeys = [alice.publicKey, carol.publicKey];
    const results = await verifySigners(once(), signature, { publicKeys });
    expect(results.map(({ value }) => hex(value.publicKey)).sort()).toEqual(
      publicKeys.map(hex).sort(),
    );
    expect(await byRoot(signature)).toMatchObject({ subject: 'CN=Alice' });
  });
});

describe('verifyDocument', () => {
  test('describes the signer that it was asked about', async () => {
    for (const [signer, subject] of [
      [alice, 'CN=Alice'],
      [bob, 'CN=Bob'],
    ]) {
      const { publicKey } = signer;
      expect(await byKey(byBoth, signer)).toMatchObject({ publicKey });
      expect(await byRoot(byBoth, { expectedSubject: subject })).toMatchObject({
        publicKey,
        subject,
      });
    }
    await expectRejection(() => byKey(byBoth, keysOf('Carol')), 'ERR_WRONG_SIGNER');
    await expectRejection(() => byRoot(byBoth, { expectedSubject: 'CN=C' }), 'ERR_WRONG_SIGNER');
  });

  test("gives that signer's own fault, and not another's good standing", async () => {
    const at = inDays(20);
    expect(await byRoot(byBoth, { at })).toMatchObject({ subject: 'CN=Alice' });
    await expectRejection(
      () => byRoot(byBoth, { at, expectedSubject: 'CN=Bob' }),
      'ERR_CERTIFICATE_EXPIRED',
    );
    await expectRejection(
      () => byRoot(byBoth, { expectedSubject: 'CN=Bob' }, changed),
      'ERR_DOCUMENT_CHANGED',
    );
  });

  test('does not count a party whose certificate is only carried', async () => {
    const removed = withSigners(byBoth, ...signersOf(byAlice));
    await expectRejection(() => byRoot(removed, { expectedSubject: 'CN=Bob' }), 'ERR_WRONG_SIGNER');
    await expectRejection(() => byKey(removed, bob), 'ERR_WRONG_SIGNER');
  });

  test('does not count a signer that was moved here from another document', async () => {
    const elsewhere = signersOf(await signAs(bob, {}, changed));
    const signature = withSigners(byBoth, ...signersOf(byAlice), ...elsewhere);
    await expectRejection(() => byKey(signature, bob), 'ERR_DOCUMENT_CHANGED');
    expect(await verdictsOn(signature)).toEqual(['CN=Alice', 'ERR_DOCUMENT_CHANGED']);
    expect(await verdictsOn(signature, {}, changed)).toEqual(['CN=Bob', 'ERR_DOCUMENT_CHANGED']);
  });
});

describe('a good signer is not spoilt by', () => {
  const damaged = (signer, at = 100) => withBitsFlipped(signer, signer.length - at);
  const stranger = certify('Stranger', classicalKey());

  test.each([
    ['a damaged copy of itself', (own) => [damaged(own)]],
    ['fifteen of those', (own) => Array.from({ length: 15 }, (_, at) => damaged(own, 100 + at))],
    ['an ECDSA signer', () => signersOf(tokenBy(stranger, imprintOf(document)))],
    ['a signer without attributes', (own) => [edited(own, [3], '')]],
    ['a signer of an unknown version', (own) => [edited(own, [0], integer(9))]],
    ['a signer with an unknown digest', (own) => [edited(own, [2], '300406022a03')]],
    ['something that is no signer', () => ['3000', tlv(OCTET_STRING, '00')]],
  ])('%s', async (_, make) => {
    const [own] = signersOf(byAlice);
    for (const signers of [
      [own, ...make(own)],
      [...make(own), own],
    ]) {
      const signature = withSigners(byAlice, ...signers);
      expect(await byKey(signature, alice)).toMatchObject({ publicKey: alice.publicKey });
      expect(await byRoot(signature)).toMatchObject({ subject: 'CN=Alice' });
      const verdicts = await verdictsOn(signature);
      expect(verdicts.filter((each) => !each.startsWith('ERR_'))).toEqual(['CN=Alice']);
    }
  });

  test('a version that another signer calls for', async () => {
    const signature = await signAs(keysOf('Carol'), { addTo: byAlice });
    const foreign = (signer) => (signer[6] === 3 ? sequence(integer(3)) : signer);
    const replaced = withSigners(signature, ...signersOf(signature).map(foreign));
    expect(await byRoot(replaced)).toMatchObject({ subject: 'CN=Alice' });
  });
});

describe('verifySigners', () => {
  test('gives a result for each signer, as Promise.allSettled does', async () => {
    const results = await verifySigners(document, byBoth, { publicKey: bob.publicKey });
    const { uncheckedSigners, ...value } = await byKey(byBoth, bob);
    const [good, bad] = results.toSorted((a, b) => a.status.localeCompare(b.status));
    expect(uncheckedSigners).toBe(1);
    expect([good, bad]).toEqual([
      { status: 'fulfilled', value, evidence: value.evidence, places: [expect.any(Number)] },
      {
        status: 'rejected',
        reason: expect.objectContaining({ code: 'ERR_WRONG_SIGNER' }),
        evidence: bad.reason.evidence,
        places: [expect.any(Number)],
      },
    ]);
    expect(await verdictsOn(byBoth)).toEqual(['CN=Alice', 'CN=Bob']);
    expect(await verdictsOn(byBoth, { at: inDays(20) })).toEqual([
      'CN=Alice',
      'ERR_CERTIFICATE_EXPIRED',
    ]);
  });

  test('counts one key once, however it signs again', async () => {
    const [own] = signersOf(byAlice);
    const treasurer = await party('Alice', root, { subject: 'CN=Treasurer' });
    const again = [
      withSigners(byAlice, own, own),
      await signAs(alice, { addTo: byAlice, digest: 'sha512' }),
      await signAs(treasurer, { addTo: byAlice }),
      await signAs(keysOf('Alice'), { addTo: byAlice }),
    ];
    for (const signature of again) {
      expect(signersOf(signature)).toHaveLength(2);
      for (const options of [{ trust: [root.certificate] }, { publicKey: alice.publicKey }]) {
        const results = await verifySigners(document, signature, options);
        expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
      }
    }
    expect(await verdictsOn(again[0])).toEqual(['CN=Alice']);
  });

  test('rejects for what is not the fault of a signer, so no list is vacuously good', async () => {
    await expectRejection(() => verdictsOn(withSigners(byAlice)), 'ERR_SIGNATURE_POLICY');
    await expectRejection(() => verdictsOn(root.certificate), 'ERR_INVALID_FORMAT');
    await expectRejection(() => verdictsOn(byBoth, { roots: [] }), 'ERR_INVALID_ARGUMENT');
    const reason = new Error('Stopped');
    await expect(verdictsOn(byBoth, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    const broken = new ReadableStream({ pull: (controller) => controller.error(reason) });
    await expect(verdictsOn(byBoth, {}, broken)).rejects.toBe(reason);
  });
});

describe('the limits', () => {
  test('allow 16 signers, each under a CA of their own', async () => {
    const names = Array.from({ length: 16 }, (_, at) => `Signer ${10 + at}`);
    let addTo: Uint8Array | undefined;
    for (const name of names) {
      const ca = await party(`CA of ${name}`, root, { ca: true });
      const signer = await party(name, ca);
      addTo = await signAs(signer, { addTo, certificates: [signer.certificate, ca.certificate] });
    }
    expect(await verdictsOn(addTo)).toEqual(names.map((name) => `CN=${name}`));

    await expectRejection(() => signAs(keysOf('Bob'), { addTo }), 'ERR_INVALID_ARGUMENT', /16/);
    const tooMany = withSigners(addTo, ...signersOf(addTo), ...signersOf(byAlice));
    await expectRejection(() => byKey(tooMany, alice), 'ERR_SIGNATURE_POLICY', /16/);
  });

  test('keep addTo from writing more certificates than are read', async () => {
    const key = picnicKey(keysOf('Other'));
    const others = Array.from({ length: 31 }, () => certify('Other', key).certificate);
    const addTo = await signAs(alice, { certificates: [alice.certificate, ...others] });
    expect(fieldsOf(valueAt(addTo, SIGNATURE.certificates))).toHaveLength(32);
    await expectRejection(() => signAs(bob, { addTo }), 'ERR_INVALID_ARGUMENT', /32/);
  });
});
