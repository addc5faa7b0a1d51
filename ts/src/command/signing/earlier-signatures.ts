/** What an earlier signature file holds, and whether a new one may take its place. */

import {
  type DocumentSigner,
  readableSigners,
  readDetachedSignature,
} from '../../document/detached-signature.ts';
import { readSignature, type SignerClaims, verifySigners } from '../../document/index.ts';
import { equalBytes } from '../../formats/bytes.ts';
import { readSignerInfo } from '../../formats/cms/signed-data.ts';
import { asRefusal, attempt, unlessRefused } from '../../formats/refusals.ts';
import { type SignatureFile, withSignatureFile } from '../files/signatures.ts';

/** What this key's genuine signatures in the file say. A damaged file is for the signing to refuse. */
export async function claimsOfKey(
  file: Uint8Array,
  publicKey: Uint8Array,
): Promise<SignerClaims[]> {
  const own = (await signersAgainst(file, publicKey))?.find(({ isOwn }) => isOwn);
  return own ? readSignature(file).signers.filter((_, place) => own.places.includes(place)) : [];
}

/** Whether this key alone made the file, over whatever document, and `next` has all else that it has. */
export async function isSupersededBy(
  file: Uint8Array,
  next: Uint8Array,
  publicKey: Uint8Array,
): Promise<boolean> {
  const isAllOwn = (await signersAgainst(file, publicKey))?.every(({ isOwn }) => isOwn) ?? false;
  return isAllOwn && attempt(() => !hasAdditions(file) && keepsCosigners(file, next)) === true;
}

/** The same for a `.p7m`, which may also hold the only copy of an earlier version of the document. */
export function isAttachedSupersededBy(
  path: string,
  next: Uint8Array,
  publicKey: Uint8Array,
): Promise<boolean> {
  const isSuperseded = async ({ signature }: SignatureFile) =>
    (await isSupersededBy(signature, next, publicKey)) &&
    equalBytes(digestOf(signature), digestOf(next));
  // Whatever cannot be read is kept.
  return withSignatureFile(path, isSuperseded).catch(() => false);
}

/**
 * For each signer, whether it is this key. The evidence says so, whichever document was signed.
 * Undefined if the library refuses the file.
 */
async function signersAgainst(
  file: Uint8Array,
  publicKey: Uint8Array,
): Promise<{ isOwn: boolean; places: number[] }[] | undefined> {
  const verifying = verifySigners(new Uint8Array(), file, { publicKey, allowPrehash: true });
  return unlessRefused(await verifying.catch(asRefusal))?.map(({ evidence, places }) => ({
    isOwn: !!evidence.publicKey && equalBytes(evidence.publicKey, publicKey),
    places,
  }));
}

/** Such as a time-stamp token, CRLs or a document, which signing again would not bring back. */
function hasAdditions(file: Uint8Array): boolean {
  const { content, crls, signers } = readDetachedSignature(file).signedData;
  return !!content || !!crls || signers.some((info) => readSignerInfo(info).unsignedAttributes);
}

function keepsCosigners(file: Uint8Array, next: Uint8Array): boolean {
  const cosignersOf = (signature: Uint8Array) =>
    readSignature(signature).signers.flatMap(({ claimedCosigner }) => claimedCosigner ?? []);
  const kept = cosignersOf(next);
  return cosignersOf(file).every((cosigner) => kept.includes(cosigner));
}

/** That of the document, in a signature that has one signer. */
function digestOf(signature: Uint8Array): Uint8Array {
  return (readableSigners(readDetachedSignature(signature))[0] as DocumentSigner).claims.digest;
}
