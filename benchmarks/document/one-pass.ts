/** The probe that document.ts runs: one pass over a file, in a process of its own. */

import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { keygen } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { SIGNING_DIGESTS } from '../../dist/esm/document/attributes.js';
import { createHash } from '../../dist/esm/formats/hashes.js';
import { peakResidentBytes } from '../peak-memory.ts';

export interface Request {
  readonly job: 'hash' | 'sign' | 'verify';
  readonly digest: keyof typeof SIGNING_DIGESTS;
  readonly file: string;
}

export interface Report {
  readonly milliseconds: number;
  readonly peakBytes: number;
}

const { job, digest, file }: Request = JSON.parse(readFileSync(0, 'utf8'));
const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: new Uint8Array(32) });
const signatureFile = `${file}.p7s`;

const JOBS: Record<Request['job'], (stream: AsyncIterable<Uint8Array>) => Promise<unknown>> = {
  async hash(stream) {
    const hash = createHash(SIGNING_DIGESTS[digest]);
    for await (const chunk of stream) {
      hash.update(chunk);
    }
    return hash.digest();
  },
  sign: async (stream) =>
    writeFileSync(signatureFile, await signDocument(stream, { secretKey, digest })),
  verify: (stream) => verifyDocument(stream, readFileSync(signatureFile), { publicKey }),
};

const start = performance.now();
await JOBS[job](createReadStream(file));
const report: Report = { milliseconds: performance.now() - start, peakBytes: peakResidentBytes() };
console.log(JSON.stringify(report));
