/** Whether the right party signed: one known by its key, or one that a root vouches for. */

import { copy, type FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { isHashOf } from '../formats/certificate-hash.ts';
import { attempt, badSignature } from '../formats/failures.ts';
import { formatName } from '../formats/names/format.ts';
import { isExpectedName } from '../formats/names/matching.ts';
import type { Name } from '../formats/names/name.ts';
import { keyIdentifierOf } from '../formats/public-key-info.ts';
import { isSignedBy } from '../formats/signature.ts';
import { isForKey } from '../x509/certificates.ts';
import { findBestPath, type Policy } from '../x509/chain.ts';
import { SignatureChecks } from '../x509/signature-checks.ts';
import { againstPolicy } from './attributes.ts';
import type { Envelope } from './envelope.ts';
import { certificatesNamed, purposeFaults, readCarried } from './signers.ts';

export interface Judgement {
  readonly signer: { readonly publicKey: FreshBytes; readonly subject?: string };
  /** The worst rule that the signer's chain breaks. It does not cast doubt on the signature. */
  readonly fault?: PicnicError | undefined;
}

/** Rejects unless the signature is genuine. */
export type Judge = (envelope: Envelope) => Promise<Judgement>;

export function byKey(key: Key, allowPrehash: boolean): Judge {
  return async (envelope) => {
    if (isSignedBy(envelope.signed, key.bytes, allowPrehash)) {
      return { signer: { publicKey: copy(key.bytes) } };
    }
    throw namesKey(envelope, key)
      ? forged()
      : wrongSigner('The signature was made with another key.');
  };
}

/** The labels prove nothing. They only tell which cause is the likely one. */
function namesKey(envelope: Envelope, key: Key): boolean {
  const { signer } = envelope;
  if ('keyIdentifier' in signer && equalBytes(signer.keyIdentifier, keyIdentifierOf(key))) {
    return true;
  }
  return attempt(() => readCarried(envelope).named.some((each) => isForKey(each, key))) === true;
}

export function byRoots(policy: Policy, expectedSubject: Name | undefined): Judge {
  return async (envelope) => {
    const { certificates, named, unreadable } = readCarried(envelope);
    const candidates = [...named, ...certificatesNamed(envelope.signer, policy.roots)];
    if (candidates.length === 0) {
      throw unreadable[0] ?? noCertificate();
    }
    const checks = new SignatureChecks(policy.allowPrehash);
    const { path, fault } = findBestPath({
      leaves: await signersAmong(candidates, envelope, checks),
      others: certificates,
      policy,
      checks,
      moreRules: (each) => [...subjectFaults(each, expectedSubject), ...purposeFaults(each)],
    });
    const { key, subject } = path[0] as Certificate;
    const publicKey = copy(key.publicKey as Uint8Array);
    return { signer: { publicKey, subject: formatName(subject) }, fault };
  };
}

/** Those whose key made the signature, and that its signed attributes allow. */
async function signersAmong(
  candidates: Certificate[],
  { signed, claims: { certificateHashes } }: Envelope,
  checks: SignatureChecks,
): Promise<Certificate[]> {
  const ofKey: Certificate[] = [];
  for (const candidate of candidates) {
    if (checks.isSignedBy(signed, candidate)) {
      ofKey.push(candidate);
    } else {
      checks.waste(candidate);
    }
  }
  if (ofKey.length === 0) {
    throw forged();
  }
  const meant: Certificate[] = [];
  for (const candidate of ofKey) {
    const verdicts = await Promise.all(certificateHashes.map((hash) => isHashOf(hash, candidate)));
    if (verdicts.every(Boolean)) {
      meant.push(candidate);
    }
  }
  if (meant.length === 0) {
    throw againstPolicy("its signer's certificate was replaced by another of the same key");
  }
  return meant;
}

function subjectFaults([leaf]: Certificate[], expected: Name | undefined): PicnicError[] {
  const { subject } = leaf as Certificate;
  return expected && !isExpectedName(subject, expected)
    ? [wrongSigner(`The signer is "${formatName(subject)}", not the expected subject.`)]
    : [];
}

function noCertificate(): PicnicError {
  return new PicnicError(
    'ERR_NO_CERTIFICATE',
    "The signature does not carry its signer's certificate. Verify it with their public key.",
  );
}

function forged(): PicnicError {
  return badSignature("The signature does not match its signer's key. It is damaged or forged.");
}

function wrongSigner(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_SIGNER', message);
}
