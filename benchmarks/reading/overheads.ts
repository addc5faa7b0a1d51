/** Signing and verifying a small document, beside only the Picnic operations inside them. */

import { keygen, type ParameterSetName, sign, verify } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  issueCertificate,
} from 'picnic-pq/x509';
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
  const printRow = startTable(['set', '1 KB document'], ['Picnic', 'whole', 'ratio'], {
    label: 24,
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
  const authority = { secretKey: keygen(set).secretKey };
  const { secretKey, publicKey } = keygen(set);
  const root = await createSelfSigned({ ...authority, subject: 'CN=Root,O=Example', ca: true });
  const request = await createRequest({ subject: 'CN=Alice,O=Example', secretKey });
  const certificates = [await issueCertificate(request, { ...authority, issuer: root })];
  const bare = await signDocument(document, { secretKey });
  const certified = await signDocument(document, { secretKey, certificates });
  const plain = sign(message, secretKey);
  const rootPem = certificateToPem(root);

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
  ];
}
