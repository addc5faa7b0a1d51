/** The probe that messages.ts runs: how far signing and verifying raise this process's memory. */

import { readFileSync } from 'node:fs';
import { type BackendName, createPicnic, type ParameterSetName } from 'picnic-pq';
import { peakResidentBytes } from '../peak-memory.ts';

export interface Request {
  readonly set: ParameterSetName;
  readonly backend: BackendName;
  readonly messageBytes: number;
}

const { set, backend, messageBytes }: Request = JSON.parse(readFileSync(0, 'utf8'));
// Filled, because untouched pages are not yet counted as the process's.
const message = new Uint8Array(messageBytes).fill(1);
const before = process.memoryUsage.rss();

const { keygen, sign, verify } = createPicnic({ backend });
const { secretKey, publicKey } = keygen(set);
if (!verify(sign(message, secretKey), message, publicKey)) {
  throw new Error(`${backend} rejected a valid signature`);
}
console.log(JSON.stringify(peakResidentBytes() - before));
