/**
 * Who made each signature, and why they are trusted (RFC 5652, section 5.6). Each signer is judged
 * alone. Whether it signed this document, and is the one asked for, is decided afterwards.
 */

import type { PicnicError } from '../errors.ts';
import { byEncoding } from '../formats/der/reader.ts';
import { asRefusal, isRefusal, wrongSigner } from '../formats/refusals.ts';
import { acceptedPrehash, isSignedBy } from '../formats/signature.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { isForKey } from '../x509/certificate-roles.ts';
import { type Findings, refusedFor } from '../x509/evidence.ts';
import { NOT_CHECKED, unlessCompromised } from '../x509/path-revocation.ts';
import type { Grounds, ValidatedPath } from '../x509/path-validation.ts';
import type { KeyPool } from '../x509/pools.ts';
import type { TrustAtTime } from '../x509/trust-store.ts';
import {
  type CmsSigner,
  claimedCertificates,
  documentSignerFaults,
  forged,
  validateSignersPaths,
} from './cms-signer.ts';
import { type DetachedSignature, type DocumentSigner, MAX_SIGNERS } from './detached-signature.ts';
import { withEmbedded } from './embedded.ts';
import type { Cosignature } from './hybrid.ts';
import { checkTimestamps, type Forgeries } from './verify-timestamps.ts';

/** One SignerInfo on one of its grounds: a path of each of its certificates, or its bare key. */
export interface SignerFindings extends Findings {
  /** Its error, if it could not be read. */
  readonly signer: DocumentSigner | PicnicError;
  /** If one was asked for, and is there. */
  readonly cosignature?: Cosignature;
  readonly lacksCosigner?: true;
}

/** There is at least one for each signer. Their order is not the file's. */
export async function verifyEachSigner(
  { signers, encodings }: DetachedSignature,
  trust: TrustAtTime,
): Promise<SignerFindings[]> {
  const inOrder = encodings
    .map((value, at) => ({ value, signer: signers[at] as SignerFindings['signer'] }))
    .sort((a, b) => byEncoding(a.value, b.value));
  // A file costs no more tries of trusted keys than a full one has signers.
  const keysToTry = Math.floor(MAX_SIGNERS / signers.length);
  const forgeries: Forgeries = new Set();
  const findings: SignerFindings[] = [];
  for (const { signer } of inOrder) {
    const own = isRefusal(signer)
      ? [refusedFor(signer)]
      : await verifySigner(signer, trust, { keysToTry, forgeries });
    findings.push(...own.map((each) => ({ signer, ...each })));
  }
  return findings;
}

async function verifySigner(
  signer: CmsSigner,
  trust: TrustAtTime,
  { keysToTry, forgeries }: { keysToTry: number; forgeries: Forgeries },
): Promise<Findings[]> {
  const { timestamps, faults } = await checkTimestamps(signer, trust, forgeries);
  const provenTime = timestamps.find(({ isTrusted }) => isTrusted)?.time;
  const found = await authenticate(signer, { provenTime, ...trust }, keysToTry).catch((error) => [
    refusedFor(asRefusal(error)),
  ]);
  return found.map((each) => ({ timestamps, ...each, faults: [...each.faults, ...faults] }));
}

async function authenticate(
  signer: CmsSigner,
  trust: TrustAtTime,
  keysToTry: number,
): Promise<Findings[]> {
  // A document is always signed with Picnic: `allowClassical` is for the links of a path.
  acceptedPrehash(signer.signed.algorithm, trust.allowPrehash);
  const hasAnchors = trust.anchors.all.length > 0;
  const certified = hasAnchors
    ? await validateSignersPaths(signer, trust, documentSignerFaults).catch(asRefusal)
    : [];
  const paths = isRefusal(certified) ? [] : certified;
  const publicKey =
    paths[0]?.path.target.key.publicKey ?? (await trustedKeyOf(signer, trust, keysToTry));
  if (!publicKey) {
    const failure = isRefusal(certified) ? certified : unknownKey(trust.keys, keysToTry);
    return [await stranger(signer, trust, failure, keysToTry)];
  }

  const grounds: Grounds[] = [...paths];
  if (trust.keys.find(publicKey)) {
    const bare = asBareKey(paths[0]);
    const isOfKey = (certificate: Certificate) => isForKey(certificate, publicKey);
    grounds.push(
      hasAnchors
        ? await unlessCompromised(bare, isOfKey, withEmbedded(trust, signer.embedded))
        : bare,
    );
  }
  return grounds.map((each) => ({ publicKey, ...each }));
}

/** The faults of its certificate are not the key's, but what the CRLs said is still worth telling. */
function asBareKey(certified: ValidatedPath | undefined): Grounds {
  const { status, asOf: _asOf, ...details } = (certified ?? NOT_CHECKED).revocation;
  return {
    revocation: { status: status === 'unknown' ? status : 'not checked', ...details },
    faults: [],
  };
}

/** The key that made the signature, if it is one that is trusted by itself. */
async function trustedKeyOf(
  signer: CmsSigner,
  trust: TrustAtTime,
  keysToTry: number,
): Promise<Uint8Array | undefined> {
  const { keys } = trust;
  const named = keys.size > 1 ? keysNamedBy(signer, keys) : [];
  // Labels prove nothing, so the other keys are tried too: all or none, as their order must not count.
  const others = keys.size <= keysToTry ? keys.all : [];
  for (const publicKey of [...new Set([...named, ...others])].slice(0, keysToTry)) {
    if (await isSignedBy(signer.signed, publicKey, trust)) {
      return publicKey;
    }
  }
  return undefined;
}

/** Those that it points to, by their label or through an embedded certificate. */
export function keysNamedBy(signer: CmsSigner, keys: KeyPool): Uint8Array[] {
  const { identifier } = signer.info;
  const labelled = 'keyIdentifier' in identifier && keys.withIdentifier(identifier.keyIdentifier);
  const certified = claimedCertificates(signer).map(
    ({ key }) => key.publicKey && keys.find(key.publicKey),
  );
  return [labelled, ...certified].filter((key): key is Uint8Array => !!key);
}

/** A forgery is worse than an unknown signer, and under its own certificate costs one check to tell. */
async function stranger(
  signer: CmsSigner,
  trust: TrustAtTime,
  pathFailure: PicnicError,
  keysToTry: number,
): Promise<Findings> {
  const { keys } = trust;
  if (keysNamedBy(signer, keys).length > 0) {
    return refusedFor(forged());
  }
  const isBare = pathFailure.code === 'ERR_NO_CERTIFICATE' && keys.size > 0;
  const refused = refusedFor(isBare ? unknownKey(keys, keysToTry) : pathFailure);
  const [own, another] = claimedCertificates(signer);
  const publicKey = own?.key.publicKey;
  if (!publicKey || another || pathFailure.code === 'ERR_BAD_SIGNATURE') {
    return refused;
  }
  return (await isSignedBy(signer.signed, publicKey, trust))
    ? { ...refused, publicKey }
    : refusedFor(forged());
}

function unknownKey(keys: KeyPool, keysToTry: number): PicnicError {
  const fault = keys.size <= keysToTry ? 'was made with another key' : 'names none of these keys';
  return wrongSigner(`The signature ${fault}.`);
}
