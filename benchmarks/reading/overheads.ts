/** Signing and verifying a small document or a token, beside only the Picnic operations inside them. */

import { keygen, type ParameterSetName, sign, verify } from 'picnic-pq';
import { createTrustStore, signDocument, verifyDocument } from 'picnic-pq/document';
import { signJws, verifyJws } from 'picnic-pq/jws';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  issueCertificate,
} from 'picnic-pq/x509';
import { crlBy, manyEntries } from '../../tests/formats/support/crls.ts';
import { picnicKey } from '../../tests/formats/support/holders.ts';
import { asyncTimerFor, fastestTimes, timerFor } from '../measure.ts';
import type { Options } from '../options.ts';
import { formatRatio, formatTime, startTable } from '../table.ts';

const document = new Uint8Array(1024);
/** About as long as the signed attributes, and as a certificate's signed part. */
const message = new Uint8Array(200);

interface Job {
  readonly name: string;
  readonly whole: () => Promise<unknown>;
  readonly picnic: () => unknown;
}

export async function printOverheads({ sets, millisecondsPerComparison }: Options): Promise<void> {
  const printRow = startTable(['set', '1 KB document, or a token'], ['Picnic', 'whole', 'ratio'], {
    label: 26,
  });
  for (const set of sets) {
    for (const { name, whole, picnic } of await jobsFor(set)) {
      const timers = [timerFor(picnic), asyncTimerFor(whole)];
      const [inner, outer] = await fastestTimes(timers, millisecondsPerComparison);
      printRow([set, name], [formatTime(inner), formatTime(outer), formatRatio(outer / inner)]);
    }
  }
}

async function jobsFor(set: ParameterSetName): Promise<Job[]> {
  const rootKeys = keygen(set);
  const authority = { secretKey: rootKeys.secretKey };
  const { secretKey, publicKey } = keygen(set);
  const root = await createSelfSigned({ ...authority, subject: 'CN=Root,O=Example', ca: true });
  const request = await createRequest({ subject: 'CN=Alice,O=Example', secretKey });
  const certificates = [await issueCertificate(request, { ...authority, issuer: root })];
  const bare = await signDocument(document, { secretKey });
  const certified = await signDocument(document, { secretKey, certificates });
  const plain = sign(message, secretKey);
  const rootPem = certificateToPem(root);
  const entries = [manyEntries(100_000, { reason: 'superseded' })];
  const crl = crlBy({ key: picnicKey(rootKeys), certificate: root }, { entries });
  const store = createTrustStore({ certificates: [rootPem] });
  const storeWithCrl = createTrustStore({ certificates: [rootPem], crls: [crl] });

  const type = 'benchmark+jwt';
  const signToken = () => signJws({ order: 7 }, { secretKey, type, expiresIn: 3600 });
  const token = await signToken();
  const publicKeys = [rootKeys.publicKey, publicKey];

  const signOnce = () => sign(message, secretKey);
  const verifyOnce = () => verify(plain, message, publicKey);
  const verifyTwice = () => verifyOnce() && verifyOnce();
  return [
    { name: 'sign', whole: () => signDocument(document, { secretKey }), picnic: signOnce },
    {
      name: 'sign, with a certificate',
      whole: () => signDocument(document, { secretKey, certificates }),
      picnic: signOnce,
    },
    {
      name: 'verify by key',
      whole: () => verifyDocument(document, bare, { publicKey }),
      picnic: verifyOnce,
    },
    {
      name: 'verify by root',
      whole: () => verifyDocument(document, certified, { trust: [root] }),
      picnic: verifyTwice,
    },
    {
      name: 'verify by root, as PEM',
      whole: () => verifyDocument(document, certified, { trust: [rootPem] }),
      picnic: verifyTwice,
    },
    {
      name: 'verify by store',
      whole: () => verifyDocument(document, certified, { trust: store }),
      picnic: verifyTwice,
    },
    {
      // The CRL's own signature is checked only at the first use, so it is not counted.
      name: 'the same, 100,000 revoked',
      whole: () => verifyDocument(document, certified, { trust: storeWithCrl }),
      picnic: verifyTwice,
    },
    { name: 'signJws', whole: signToken, picnic: signOnce },
    { name: 'verifyJws', whole: () => verifyJws(token, { publicKeys, type }), picnic: verifyOnce },
  ];
}
