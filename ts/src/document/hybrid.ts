/** The second SignerInfo of a hybrid, which a key of a standard scheme signs. */

import { toHex } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import type { NewSigner } from '../formats/cms/signed-data.ts';
import { newSource, readValue } from '../formats/der/reader.ts';
import { DIGEST_OIDS } from '../formats/hashes.ts';
import type { PublicCosigner, SigningCosigner } from '../formats/keys/cosigner.ts';
import { joinScalars, scalarsToDer } from '../formats/keys/ecdsa-signature.ts';
import { keyIdentifierOf, readPublicKeyInfo } from '../formats/keys/public-key-info.ts';
import { attempt, badSignature, unlessRefused, wrongSigner } from '../formats/refusals.ts';
import type { PlatformKey } from '../formats/subtle.ts';
import { fingerprint } from '../operations/picnic.ts';
import { randomBytes } from '../runtime/random.ts';
import { encodeAttributes, type Pairing, type Statement } from './attributes.ts';
import { areHalves, type DocumentSigner } from './detached-signature.ts';

/** RFC 8419 allows Ed25519 no other, and it suits ECDSA and ML-DSA at every size. */
export const COSIGNER_DIGEST = 'SHA-512';

const NONCE_BYTES = 16;

/** A half that is genuine, and the key that made it. */
export interface Cosignature {
  readonly half: DocumentSigner;
  readonly key: PlatformKey;
}

export function newPairing(publicKey: Uint8Array, cosigner: SigningCosigner): Pairing {
  const nonce = toHex(randomBytes(NONCE_BYTES));
  return { signer: fingerprint(publicKey), cosigner: cosigner.fingerprint, nonce };
}

export async function newCosigner(
  { cmsAlgorithm, ecdsa, spki, sign }: SigningCosigner,
  digest: Uint8Array,
  statement: Statement,
): Promise<NewSigner> {
  const algorithms = {
    digestAlgorithm: DIGEST_OIDS[COSIGNER_DIGEST],
    signatureAlgorithm: cmsAlgorithm,
  };
  const signedAttributes = encodeAttributes(digest, algorithms, statement);
  const signature = await sign(signedAttributes, COSIGNER_DIGEST);
  const key = readValue(spki, newSource('a public key', 'DER'));
  return {
    identifier: { keyIdentifier: keyIdentifierOf(readPublicKeyInfo(key)) },
    signedAttributes,
    signature: ecdsa ? scalarsToDer(signature) : signature,
    ...algorithms,
  };
}

/** For a signer whose own signature is that of `publicKey`. Anyone can add halves, so all are tried. */
export async function cosignatureOf(
  signer: DocumentSigner,
  publicKey: Uint8Array,
  halves: readonly DocumentSigner[],
  cosigners: readonly PublicCosigner[],
): Promise<Cosignature | PicnicError> {
  const { pairing } = signer.claims;
  if (pairing?.signer !== fingerprint(publicKey)) {
    return wrongSigner('The signature has no cosigner, and one is required.');
  }
  const own = halves.filter((half) => areHalves(signer, half));
  if (own.length === 0) {
    return wrongSigner("The cosigner's half was removed from the signature, or replaced.");
  }
  let isNamed = false;
  for (const cosigner of cosigners) {
    if (await cosigner.answersTo(pairing.cosigner)) {
      for (const half of own) {
        if (await isSignedBy(half, cosigner)) {
          return { half, key: cosigner.key };
        }
      }
      isNamed ||= cosigner.key.extractable;
    }
  }
  return isNamed
    ? badSignature("The cosigner's signature does not match its key. It is damaged or forged.")
    : wrongSigner('The signature was cosigned with another key.');
}

async function isSignedBy(
  { signed, digestAlgorithm }: DocumentSigner,
  { cmsAlgorithm, ecdsa, verify }: PublicCosigner,
): Promise<boolean> {
  const { algorithm, data } = signed;
  if (
    algorithm.oid !== cmsAlgorithm ||
    algorithm.parameters ||
    digestAlgorithm !== COSIGNER_DIGEST
  ) {
    return false;
  }
  const signature = ecdsa
    ? unlessRefused(attempt(() => joinScalars(signed.signature, ecdsa.scalarBytes)))
    : signed.signature;
  return signature !== undefined && verify(signature, data, COSIGNER_DIGEST);
}
