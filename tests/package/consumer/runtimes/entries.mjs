import * as picnic from 'picnic-pq';
import * as documents from 'picnic-pq/document';
import * as keys from 'picnic-pq/keys';
import { createPool } from 'picnic-pq/pool';
import * as verifyEntry from 'picnic-pq/verify';
import * as webcrypto from 'picnic-pq/webcrypto';
import * as x509 from 'picnic-pq/x509';
import useFormats from '../formats.cjs';
import usePool from '../pool/round-trip.mjs';
import roundTrip from '../round-trip.cjs';
import check from '../verify/check.cjs';

/** Uses every entry once, and reports what it saw. The pool is left open. */
export async function useEveryEntry() {
  return {
    root: roundTrip(picnic),
    verify: check(verifyEntry),
    pool: await usePool(picnic, createPool({ size: 2 })),
    formats: await useFormats(picnic, keys, x509, documents, webcrypto),
  };
}
