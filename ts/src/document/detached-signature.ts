/** The narrow kind of CMS signature that we accept. */

import { invalidArgument, PicnicError } from '../errors.ts';
import { lacksParameters } from '../formats/algorithms.ts';
import { equalBytes } from '../formats/bytes.ts';
import {
  PLAIN_DATA,
  readSignedData,
  readSignerInfo,
  type SignedData,
  type SignerInfo,
  versionFor,
  versionForAttachments,
} from '../formats/cms/signed-data.ts';
import type { Value } from '../formats/der/reader.ts';
import { readOctets } from '../formats/der/values.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { notJustOne, readBundle } from '../formats/files/select-items.ts';
import {
  DIGEST_OIDS,
  type DigestName,
  digestWithOid,
  hashOf,
  PREHASH_SIGNATURES,
} from '../formats/hashes.ts';
import { attempt, successes, unsupportedAlgorithm } from '../formats/refusals.ts';
import { isPicnicSignature } from '../formats/signature.ts';
import { againstPolicy } from './attributes.ts';
import { isBlob } from './blob.ts';
import { type CmsSigner, readCmsSigner } from './cms-signer.ts';
import { type Embedded, embeddedIn } from './embedded.ts';

export const MAX_SIGNERS = 16;

export interface DocumentSigner extends CmsSigner {
  readonly digestAlgorithm: DigestName;
}

export interface DetachedSignature {
  readonly signedData: SignedData;
  /** Anyone can add a signer, so one that is refused stands here as its error, and spoils no other. */
  readonly signers: (DocumentSigner | PicnicError)[];
  /** Their SignerInfos, in the same order. */
  readonly encodings: Value[];
  /** The cosigners' halves of hybrids among those. They are no signers by themselves. */
  readonly halves: DocumentSigner[];
  readonly embedded: Embedded;
  /** The document, if it is attached. */
  readonly content: Uint8Array | undefined;
}

export function readDetachedSignature(input: Encoded, name = 'The signature'): DetachedSignature {
  if (isBlob(input)) {
    throw invalidArgument(`${name} is a Blob. Pass its bytes, or use detachDocument for a .p7m.`);
  }
  const file = readBundle(input, name, 'signature');
  const values = file.valuesOf('signature');
  if (values.length > 1) {
    throw notJustOne(name, values.length, 'signatures');
  }
  const signedData = readSignedData(values[0] as Value);
  const { signers, content, contentType } = signedData;
  if (signers.length === 0 || signers.length > MAX_SIGNERS) {
    throw againstPolicy(`it has ${signers.length} signers, where 1 to ${MAX_SIGNERS} are allowed`);
  }
  if (contentType !== PLAIN_DATA) {
    throw againstPolicy('it is not over plain data');
  }
  const embedded = embeddedIn(signedData, file);
  const all = signers.map((signer) => attempt(() => readSigner(signer, signedData, embedded)));
  const readable = successes(all);
  const halves = readable.filter((half) => readable.some((signer) => areHalves(signer, half)));
  const isHalf = (signer: unknown) => halves.includes(signer as DocumentSigner);
  return {
    signedData,
    embedded,
    content: content && readOctets(content.unwrap()),
    halves,
    signers: all.filter((signer) => !isHalf(signer)),
    encodings: signers.filter((_, at) => !isHalf(all[at])),
  };
}

/** Whether the two say that they belong together. Neither is known to be genuine. */
export function areHalves(signer: DocumentSigner, half: DocumentSigner): boolean {
  const [own, other] = [signer.claims.pairing, half.claims.pairing];
  return (
    own !== undefined &&
    own.nonce === other?.nonce &&
    own.signer === other.signer &&
    own.cosigner === other.cosigner &&
    signer.claims.description === half.claims.description &&
    isPicnicSignature(signer.signed.algorithm) &&
    !isPicnicSignature(half.signed.algorithm)
  );
}

/** There is at least one. */
export function readableSigners({ signers }: DetachedSignature): DocumentSigner[] {
  const readable = successes(signers);
  if (readable.length === 0) {
    throw signers[0];
  }
  return readable;
}

export function isOver(signer: DocumentSigner, digests: Map<DigestName, Uint8Array>): boolean {
  const digest = digests.get(signer.digestAlgorithm);
  return digest !== undefined && equalBytes(digest, signer.claims.digest);
}

/** Whether the document that the signature holds, if any, is the one that has these digests. */
export function holdsNoOther(
  { content }: DetachedSignature,
  digests: Map<DigestName, Uint8Array>,
): boolean {
  const [first] = digests;
  return !content || !first || equalBytes(hashOf(first[0], content), first[1]);
}

/** For what is added to a signature. Its signers are not verified. */
export function checkIsOver(
  detached: DetachedSignature,
  digests: Map<DigestName, Uint8Array>,
): void {
  const isSigned = readableSigners(detached).some((signer) => isOver(signer, digests));
  if (!isSigned || !holdsNoOther(detached, digests)) {
    throw documentChanged();
  }
}

export function documentChanged(): PicnicError {
  return new PicnicError(
    'ERR_DOCUMENT_CHANGED',
    'The document has changed since it was signed, or the signature is for another one.',
  );
}

function readSigner(value: Value, signedData: SignedData, embedded: Embedded): DocumentSigner {
  const info = readSignerInfo(value);
  const signer = readCmsSigner(info, PLAIN_DATA, embedded);
  const digestAlgorithm = digestAlgorithmOf(info);
  checkAgreement(signedData, info);
  return Object.assign(signer, { digestAlgorithm });
}

function digestAlgorithmOf({ digestAlgorithm, signatureAlgorithm }: SignerInfo): DigestName {
  const name = digestWithOid(digestAlgorithm.oid);
  if (!name) {
    const names = Object.keys(DIGEST_OIDS).join(', ');
    throw unsupportedAlgorithm(
      `The signature's digest is ${digestAlgorithm.oid}, not one of ${names}.`,
    );
  }
  if (!lacksParameters(digestAlgorithm)) {
    throw againstPolicy(`it gives parameters to ${name}, which takes none`);
  }
  const prehash = PREHASH_SIGNATURES.get(signatureAlgorithm.oid);
  if (prehash && prehash !== name) {
    throw againstPolicy(`its digest is ${name}, but its signature algorithm says ${prehash}`);
  }
  return name;
}

/**
 * RFC 5652, sections 5.1 and 5.3. No signature covers these fields. With several signers, those of
 * the whole depend on the others, and so are not held against this one.
 */
function checkAgreement(signedData: SignedData, signer: SignerInfo): void {
  const { version, digestAlgorithms, signers } = signedData;
  const isAlone = signers.length === 1;
  const least = versionFor(signer.identifier);
  const fits = version === least || version === Math.max(least, versionForAttachments(signedData));
  if (signer.version !== least || (isAlone && !fits)) {
    throw againstPolicy('its version is not the one that RFC 5652 sets for its contents');
  }
  const isListed = digestAlgorithms.some(
    (listed) => listed.oid === signer.digestAlgorithm.oid && lacksParameters(listed),
  );
  if (isAlone && digestAlgorithms.length > 0 && !isListed) {
    throw againstPolicy("its list of digests lacks its signer's");
  }
}
