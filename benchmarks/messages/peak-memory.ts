/** The probe that messages.ts runs: how far signing and verifying raise this process's memory. */

import { existsSync, readFileSync } from 'node:fs';
import { type BackendName, createPicnic, type ParameterSetName } from 'picnic-pq';

export interface Request {
  readonly set: ParameterSetName;
  readonly backend: BackendName;
  readonly messageBytes: number;
}

const BYTES_PER_KIBIBYTE = 1024;
const LINUX_STATUS_FILE = '/proc/self/status';

/** On Linux `maxRSS` starts at the size of the parent process, so the kernel's own mark is read. */
function peakKibibytes(): number {
  if (!existsSync(LINUX_STATUS_FILE)) {
    return process.resourceUsage().maxRSS;
  }
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(LINUX_STATUS_FILE, 'utf8'))?.[1]);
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
console.log(JSON.stringify(BYTES_PER_KIBIBYTE * peakKibibytes() - before));
