// What these files cost is measured by `npm run bench -- reading`.
import { rootCertificates } from 'node:tls';
import { PicnicError } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { readCertificates } from 'picnic-pq/x509';
import { HOSTILE_FILES } from './support/hostile/index.ts';
import { type Genuine, genuineFiles, READERS } from './support/hostile/readers.ts';
import { keysOf, party } from './support/parties.ts';

let genuine: Genuine;

beforeAll(async () => {
  genuine = await genuineFiles();
});

test.each(HOSTILE_FILES)('$name: each reader answers, or gives a coded error', async (hostile) => {
  const file = Buffer.from(hostile.make(genuine));
  const outcomes = [];
  for (const read of Object.values(READERS[hostile.kind])) {
    outcomes.push(...(await Promise.allSettled([(async () => read(file, genuine))()])));
  }
  const [identified, { reason }] = outcomes;
  expect(identified.status).toBe('fulfilled');
  expect(reason?.message).toEqual(hostile.refusal && expect.stringMatching(hostile.refusal));
  for (const outcome of outcomes.filter(({ status }) => status === 'rejected')) {
    expect(outcome.reason).toBeInstanceOf(PicnicError);
  }
});

test('a thousand real roots in one file are within the limits', () => {
  const roots = Array.from(
    { length: 1000 },
    (_, at) => rootCertificates[at % rootCertificates.length],
  );
  expect(readCertificates(roots.join('\n'))).toHaveLength(1000);
});

test.each(['L=a', 'DC=a'])('a name of the most parts like %s signs and verifies', async (part) => {
  const { secretKey, certificate } = await party('Leaf', undefined, {
    keys: keysOf('Leaf', 'picnic3-L1'),
    subject: Array(1024).fill(part).join(),
  });
  const signature = await signDocument(certificate, { secretKey, certificates: [certificate] });
  const { subject } = await verifyDocument(certificate, signature, { trust: [certificate] });
  expect(subject.split(',')).toHaveLength(1024);
});
