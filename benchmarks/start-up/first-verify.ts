/** The probe that start-up.ts runs: it times this process's first verification, then warm ones. */

import { readFileSync } from 'node:fs';
import type { BackendName } from 'picnic-pq';
import { median } from '../measure.ts';

/** `default` is the root's top-level `verify`, which looks for the fastest backend. */
export type Route = BackendName | 'default' | 'picnic-pq/verify';

/** Bytes are in hex. */
export interface Request {
  readonly route: Route;
  readonly signature: string;
  readonly message: string;
  readonly publicKey: string;
}

/** In milliseconds. */
export interface Report {
  readonly first: number;
  readonly warm: number;
}

type Verify = (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array) => boolean;

/** Long enough for the optimising compiler to finish. */
const WARM_UP_MILLISECONDS = 300;
const WARM_CALLS = 21;

/** Only imports: loading the backend is left to the first call. */
async function importVerify(route: Route): Promise<Verify> {
  if (route === 'picnic-pq/verify') {
    return (await import('picnic-pq/verify')).verify;
  }
  const { verify, createPicnic } = await import('picnic-pq');
  if (route === 'default') {
    return verify;
  }
  let bound: Verify | undefined;
  return (signature, message, publicKey) => {
    bound ??= createPicnic({ backend: route }).verify;
    return bound(signature, message, publicKey);
  };
}

const request: Request = JSON.parse(readFileSync(0, 'utf8'));
const signature = Buffer.from(request.signature, 'hex');
const message = Buffer.from(request.message, 'hex');
const publicKey = Buffer.from(request.publicKey, 'hex');
const verify = await importVerify(request.route);

function timeOnce(): number {
  const start = performance.now();
  if (!verify(signature, message, publicKey)) {
    throw new Error(`${request.route} rejected a valid signature`);
  }
  return performance.now() - start;
}

const first = timeOnce();
const deadline = performance.now() + WARM_UP_MILLISECONDS;
while (performance.now() < deadline) {
  timeOnce();
}
const warm = median(Array.from({ length: WARM_CALLS }, timeOnce));
console.log(JSON.stringify({ first, warm } satisfies Report));
