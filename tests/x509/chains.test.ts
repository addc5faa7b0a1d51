import { createHash } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { BasicConstraints, KeyUsage, KeyUsageFlags, NameConstraints } from '@peculiar/asn1-x509';
import { certificateToPem, verifyCertificate } from 'picnic-pq/x509';
import { forgeCertificate, settingExtension } from '../formats/support/forge.ts';
import { inDays, keysOf, type Party, party } from '../formats/support/parties.ts';
import { expectRejection, withBitsFlipped } from '../support/helpers.ts';

let root: Party;
let middle: Party;
let leaf: Party;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true, notBefore: inDays(-10) });
  middle = await party('Middle', root, { ca: true, days: 100, notBefore: inDays(-10) });
  leaf = await party('Leaf', middle, { days: 200 });
});

const verify = async (options = {}, certificate = leaf.certificate) => {
  const path = await verifyCertificate(certificate, {
    trust: [root.certificate],
    chain: [middle.certificate],
    ...options,
  });
  return path.map(({ subject }) => subject.slice(3));
};
const WHOLE_PATH = ['Leaf', 'Middle', 'Root'];
const withMiddle = (change) => ({
  chain: [forgeCertificate(middle.certificate, root.secretKey, change)],
});

test('a path is found, from lists or from bundles, among other roots', async () => {
  const bundle = (...parties) =>
    parties.map(({ certificate }) => certificateToPem(certificate)).join('');
  expect(await verify()).toEqual(WHOLE_PATH);
  expect(await verify({ chain: [] }, bundle(leaf, root, middle))).toEqual(WHOLE_PATH);
  expect(await verify({ trust: [rootCertificates.join('\n') + bundle(root)] })).toEqual(WHOLE_PATH);
  expect(await verify({ trust: [middle.certificate] })).toEqual(['Leaf', 'Middle']);
  expect(await verify({ trust: [leaf.certificate] })).toEqual(['Leaf']);
});

test('every certificate must be valid at the time', async () => {
  await expectRejection(() => verify({ at: inDays(150) }), 'ERR_CERTIFICATE_EXPIRED', /Middle/);
  await expectRejection(() => verify({ at: inDays(250) }), 'ERR_CERTIFICATE_EXPIRED', /Leaf/);
  await expectRejection(() => verify({ at: inDays(-1) }), 'ERR_CERTIFICATE_NOT_YET_VALID', /Leaf/);
  const brief = await party('Root', undefined, { ca: true, days: 1 });
  await expectRejection(
    () => verify({ trust: [brief.certificate], at: inDays(2) }),
    'ERR_CERTIFICATE_EXPIRED',
    /Root/,
  );
});

test('a renewed certificate is found beside the expired one', async () => {
  const renewed = await party('Middle', root, { ca: true });
  expect(
    await verify({ chain: [middle.certificate, renewed.certificate], at: inDays(150) }),
  ).toEqual(WHOLE_PATH);
});

test('a root in the chain is not trusted, nor is another root with the same name', async () => {
  const chain = [middle.certificate, root.certificate];
  const other = await party('Other', undefined, { ca: true });
  const namesake = await party('Root', undefined, { ca: true, keys: keysOf('Other') });
  await expectRejection(
    () => verify({ chain, trust: [other.certificate] }),
    'ERR_UNTRUSTED_CERTIFICATE',
    /no trusted root/,
  );
  await expectRejection(
    () => verify({ chain, trust: [namesake.certificate] }),
    'ERR_UNTRUSTED_CERTIFICATE',
    /another key/,
  );
  await expectRejection(() => verify({ chain: [] }), 'ERR_UNTRUSTED_CERTIFICATE', /Middle/);
  expect(await verify({ trust: [namesake.certificate, root.certificate] })).toEqual(WHOLE_PATH);
});

test('a changed certificate is refused', async () => {
  const changed = withBitsFlipped(
    leaf.certificate,
    Buffer.from(leaf.certificate).indexOf('Leaf'),
    1,
  );
  await expectRejection(() => verify({}, changed), 'ERR_BAD_SIGNATURE');
});

test('a leaf cannot act as a CA', async () => {
  const asLeaf = await party('Middle', root);
  await expectRejection(() => verify({ chain: [asLeaf.certificate] }), 'ERR_NOT_A_CA', /Middle/);
  await expectRejection(() => verify({ trust: [asLeaf.certificate] }), 'ERR_NOT_A_CA');
  await expectRejection(
    () => verify(withMiddle((fields) => fields.extensions.shift())),
    'ERR_NOT_A_CA',
  );
});

test('a CA must be allowed to sign certificates', async () => {
  const change = settingExtension('2.5.29.15', new KeyUsage(KeyUsageFlags.cRLSign));
  await expectRejection(() => verify(withMiddle(change)), 'ERR_KEY_USAGE');
});

test('a certificate with a huge name, or with extensions before version 3, is refused', async () => {
  const rename = ({ subject }) =>
    Object.assign(subject[0][0].value, { utf8String: 'a'.repeat(5000) });
  const downgrade = (fields) => Object.assign(fields, { version: 0 });
  await expectRejection(() => verify(withMiddle(rename)), 'ERR_INVALID_FORMAT', /limit/);
  await expectRejection(() => verify(withMiddle(downgrade)), 'ERR_INVALID_FORMAT', /version 3/);
});

test('path lengths hold', async () => {
  const allowing = async (pathLength) => ({
    trust: [(await party('Root', undefined, { ca: true, pathLength })).certificate],
  });
  expect(await verify(await allowing(1))).toEqual(WHOLE_PATH);
  await expectRejection(async () => verify(await allowing(0)), 'ERR_PATH_TOO_LONG');
});

test('an unknown extension is refused only if it is critical, and malformed name constraints always', async () => {
  const unknown = (critical) =>
    withMiddle(settingExtension('1.2.3.4', new BasicConstraints(), critical));
  expect(await verify(unknown(false))).toEqual(WHOLE_PATH);
  await expectRejection(() => verify(unknown(true)), 'ERR_CRITICAL_EXTENSION', /1\.2\.3\.4/);
  await expectRejection(
    () => verify(withMiddle(settingExtension('2.5.29.30', new NameConstraints(), false))),
    'ERR_CRITICAL_EXTENSION',
  );
  await expectRejection(
    () => verify(withMiddle(({ extensions }) => extensions.push(extensions[0]))),
    'ERR_INVALID_FORMAT',
    /twice/,
  );
});

test.each([
  [1, 'sha512'],
  [2, 'shake256'],
  [3, 'sha3-512'],
])('pre-hash signature %i, over %s, needs allowPrehash', async (arc, hash) => {
  const relabel = ({ signature }) => {
    signature.algorithm += `.${arc}`;
  };
  const digest = (data) => createHash(hash, { outputLength: 64 }).update(data).digest();
  const chain = [forgeCertificate(middle.certificate, root.secretKey, relabel, digest)];
  await expectRejection(() => verify({ chain }), 'ERR_PREHASH_NOT_ALLOWED');
  expect(await verify({ chain, allowPrehash: true })).toEqual(WHOLE_PATH);
});

test("Open Quantum Safe's signature algorithm must be that of the issuer's set", async () => {
  const labelled = (arc) =>
    withMiddle(({ signature }) => {
      signature.algorithm = `1.3.6.1.4.1.311.89.2.1.${arc}`;
    });
  expect(await verify(labelled(7))).toEqual(WHOLE_PATH);
  await expectRejection(() => verify(labelled(1)), 'ERR_BAD_SIGNATURE');
});

describe('among certificates of one name', () => {
  const namesakes = (count, make) =>
    Promise.all(
      Array.from({ length: count }, async (_, at) => (await make(keysOf(`${at}`))).certificate),
    );

  test('copies of one key lead nowhere, and do not hide the path', async () => {
    const chain = await namesakes(12, () => party('Middle', undefined, { ca: true }));
    await expectRejection(() => verify({ chain }), 'ERR_UNTRUSTED_CERTIFICATE');
    expect(await verify({ chain: [...chain, middle.certificate] })).toEqual(WHOLE_PATH);
  });

  test('those of many keys end the search, and do not hide the path', async () => {
    const chain = await namesakes(12, (keys) => party('Middle', undefined, { ca: true, keys }));
    await expectRejection(() => verify({ chain }), 'ERR_PATH_TOO_LONG', /steps/);
    expect(await verify({ chain: [...chain, middle.certificate] })).toEqual(WHOLE_PATH);
  });

  test("those from the root's earlier keys do not hide the path", async () => {
    const chain = await namesakes(12, async (keys) =>
      party('Middle', await party('Root', undefined, { ca: true, keys }), { ca: true }),
    );
    expect(await verify({ chain: [...chain, middle.certificate] })).toEqual(WHOLE_PATH);
  });

  test('only a few forged ones are checked', async () => {
    const forged = (count) =>
      Array.from({ length: count }, (_, at) => withBitsFlipped(middle.certificate, 1000 + at));
    expect(await verify({ chain: [...forged(4), middle.certificate] })).toEqual(WHOLE_PATH);
    await expectRejection(() => verify({ chain: forged(6) }), 'ERR_PATH_TOO_LONG', /false/);
  });
});

test.each([
  { trust: [] },
  { trust: undefined },
  { at: new Date('never') },
  { at: 0 },
  { allowPrehash: 'no' },
  { roots: [] },
])('the options %j are refused', async (options) => {
  await expectRejection(() => verify(options), 'ERR_INVALID_ARGUMENT');
});

test('what was read in one call does not reach the next', async () => {
  const trusted = root.certificate.slice();
  const [, , described] = await verifyCertificate(leaf.certificate, {
    trust: [trusted],
    chain: [middle.certificate],
  });
  described.notAfter.setFullYear(2000);
  described.keyUsages.length = 0;
  described.der.fill(0);
  expect(await verify({ trust: [trusted] })).toEqual(WHOLE_PATH);

  trusted[Buffer.from(trusted).lastIndexOf('Root')] ^= 1;
  await expectRejection(() => verify({ trust: [trusted] }), 'ERR_UNTRUSTED_CERTIFICATE');
  const lastByteChanged = withBitsFlipped(leaf.certificate, leaf.certificate.length - 1);
  await expectRejection(() => verify({}, lastByteChanged), 'ERR_BAD_SIGNATURE');
});
