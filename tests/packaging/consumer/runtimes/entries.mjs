import * as picnic from 'picnic-pq';
import * as documents from 'picnic-pq/document';
import { signJws, verifyJws } from 'picnic-pq/jws';
import * as keys from 'picnic-pq/keys';
import { newhope512 } from 'picnic-pq/lattice';
import { createLowMC } from 'picnic-pq/lowmc';
import { createPool } from 'picnic-pq/pool';
import * as verifyEntry from 'picnic-pq/verify';
import * as webcrypto from 'picnic-pq/webcrypto';
import * as x509 from 'picnic-pq/x509';
import useFormats from '../formats.cjs';
import usePool from '../pool/round-trip.mjs';
import roundTrip from '../round-trip.cjs';
import check from '../verify/check.cjs';

function encryptZeros() {
  const cipher = createLowMC({ blockBits: 128, keyBits: 128, sboxes: 10, rounds: 20 });
  return cipher.encrypt(new Uint8Array(16), new Uint8Array(16)).slice(0, 3).join();
}

function agreesOnASecret() {
  const { publicKey, secretKey } = newhope512.keygen();
  const { cipherText, sharedSecret } = newhope512.encapsulate(publicKey);
  return newhope512.decapsulate(cipherText, secretKey).join() === sharedSecret.join();
}

async function passesAToken() {
  const { secretKey, publicKey } = picnic.keygen();
  const type = 'receipt+jwt';
  const token = await signJws({ buyer: 'Alice' }, { secretKey, type, expiresIn: 300 });
  const { claims } = await verifyJws(token, { publicKey, type });
  const refusal = await verifyJws(token, { publicKey, type: 'refund+jwt' }).catch((error) => error);
  return { buyer: claims.buyer, asOtherType: refusal.code };
}

/** Uses once each entry that needs no device or browser, and reports what it saw. The pool is left open. */
export async function useEveryEntry() {
  return {
    root: roundTrip(picnic),
    verify: check(verifyEntry),
    pool: await usePool(picnic, createPool({ size: 2 })),
    formats: await useFormats(picnic, keys, x509, documents, webcrypto),
    jws: await passesAToken(),
    lowmc: encryptZeros(),
    lattice: agreesOnASecret(),
  };
}
