/** What callers are told of the signers of a document. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { equalBytes } from '../formats/bytes.ts';
import { successes } from '../formats/refusals.ts';
import type { PlatformKey } from '../formats/subtle.ts';
import { type Evidence, type Refusal, toEvidence, toRefusal } from '../x509/evidence.ts';
import type { DetachedSignature, DocumentSigner } from './detached-signature.ts';
import { leastWrong } from './requirements.ts';
import type { SignerFindings } from './verify-signer.ts';

/** What a trusted time-stamp token says of a signature. */
export interface Timestamp {
  /** The signature existed at this time. */
  readonly time: Date;
  /** The subject of the TSA's certificate. */
  readonly authority: string;
}

/** A valid signer of a document. */
export interface VerifiedSigner {
  /** The signer's raw key. */
  readonly publicKey: FreshBytes;
  /** The subject of its certificate, if it is trusted through one. */
  readonly subject?: string;
  /** Present if a link of its path is signed with RSA, ECDSA or Ed25519. */
  readonly classical?: true;
  /** The earliest trusted time-stamp token, at whose time the signer's certificates were validated. */
  readonly timestamp?: Timestamp;
  /** The `description` that was signed with the document. Show it as text, and never as markup. */
  readonly description?: string;
  /** With the option `cosigner`: which of its keys cosigned. */
  readonly cosigner?: PlatformKey;
  /** When the signer says that it signed. Nothing checks this. */
  readonly claimedSigningTime?: Date;
  /** What the verdict rests on. */
  readonly evidence: Evidence;
}

/** Who signed a document. With `require`, its own fields are those of the first signer. */
export interface VerifiedDocument extends VerifiedSigner {
  /** With `require`: the signer for each requirement, in their order. */
  readonly signers?: VerifiedSigner[];
  /** How many more signatures the file has, if any. The verdict says nothing of them. */
  readonly uncheckedSigners?: number;
}

/** What `verifySigners` found of one signer. */
export type SignerResult = (
  | { readonly status: 'fulfilled'; readonly value: VerifiedSigner }
  | { readonly status: 'rejected'; readonly reason: Refusal }
) & {
  /** The same evidence as in its `value` or its `reason`. */
  readonly evidence: Evidence;
  /** Its signatures, as indexes into the `signers` of `readSignature`. None if it is unreadable. */
  readonly places: number[];
};

/** For findings without a fault. */
export function toVerifiedSigner(findings: SignerFindings): VerifiedSigner {
  const evidence = toEvidence(findings);
  const { signingTime, description } = (findings.signer as DocumentSigner).claims;
  const [certificate] = evidence.path ?? [];
  const token = evidence.timestamps.find(({ isTrusted }) => isTrusted);
  return {
    publicKey: evidence.publicKey as FreshBytes,
    ...(certificate && { subject: certificate.subject }),
    ...(findings.path?.isClassical && { classical: true }),
    ...(token && { timestamp: { time: token.time, authority: token.authority } }),
    ...(description && { description }),
    ...(findings.cosignature && { cosigner: findings.cosignature.key }),
    ...(signingTime && { claimedSigningTime: signingTime }),
    evidence,
  };
}

/** Two signatures by one key are one signer, who is as good as the better of them. */
export function toSignerResults(
  findings: SignerFindings[],
  { signers }: DetachedSignature,
): SignerResult[] {
  const readable = successes(signers);
  const inFileOrder = signers.map((signer) => findings.find((each) => each.signer === signer));
  const best = inFileOrder.map((each) => leastWrong(bySameKey(each as SignerFindings, findings)));
  return [...new Set(best)].map((each) => {
    const own = bySameKey(each, findings).map(({ signer }) => signer);
    const places = readable.flatMap((signer, place) => (own.includes(signer) ? [place] : []));
    if (each.faults.length > 0) {
      const evidence = toEvidence(each);
      return { status: 'rejected', reason: toRefusal(evidence), evidence, places };
    }
    const value = toVerifiedSigner(each);
    return { status: 'fulfilled', value, evidence: value.evidence, places };
  });
}

/** How many of the file's signatures are by none of the `chosen`. */
export function countOthers(
  chosen: SignerFindings[],
  findings: SignerFindings[],
  { signedData }: DetachedSignature,
): number {
  const covered = chosen.flatMap((each) => bySameKey(each, findings));
  const halves = covered.flatMap(({ cosignature }) => cosignature?.half ?? []);
  const checked = new Set([...covered.map(({ signer }) => signer), ...halves]);
  return signedData.signers.length - checked.size;
}

function bySameKey(one: SignerFindings, findings: SignerFindings[]): SignerFindings[] {
  return findings.filter(
    ({ signer, publicKey }) =>
      signer === one.signer || (publicKey && one.publicKey && equalBytes(publicKey, one.publicKey)),
  );
}
