/**
 * Verifying a document takes four steps: read the SignedData, find out who made each signature and
 * why they are trusted, hold the signers to what was asked, and compare the document's digest.
 */

import type { Bytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import {
  type CosignerKeys,
  type PublicCosigner,
  publicCosigners,
} from '../formats/keys/cosigner.ts';
import { isRefusal } from '../formats/refusals.ts';
import { threadsOf } from '../operations/concurrent.ts';
import { unlessAborted } from '../runtime/abort.ts';
import { type Refusal, toEvidence, toRefusal } from '../x509/evidence.ts';
import { byWorstFault } from '../x509/faults.ts';
import { type CallOptions, TRUST_OPTIONS, trustOf, withRevocationAt } from '../x509/trust-store.ts';
import {
  type DetachedSignature,
  type DocumentSigner,
  documentChanged,
  holdsNoOther,
  isOver,
  readDetachedSignature,
} from './detached-signature.ts';
import { checkReadingOptions, digestsOf, READING_OPTIONS, type ReadingOptions } from './digest.ts';
import { cosignatureOf } from './hybrid.ts';
import {
  assignSigners,
  heldTo,
  isByRightParty,
  type RequiredSigner,
  type Requirement,
  requirementsOf,
  whyUnmet,
  withFault,
} from './requirements.ts';
import {
  countOthers,
  type SignerResult,
  toSignerResults,
  toVerifiedSigner,
  type VerifiedDocument,
  type VerifiedSigner,
} from './results.ts';
import { type DocumentSource, type Reader, withReader } from './source.ts';
import { type SignerFindings, verifyEachSigner } from './verify-signer.ts';

/** Exactly one of `publicKey`, `publicKeys` and `trust` is needed. */
export interface VerifySignersOptions extends CallOptions, ReadingOptions {
  /** The raw key that must have signed. No certificate is then checked. */
  publicKey?: Bytes | undefined;
  /**
   * The whole subject that the signer's certificate must have, such as `CN=Alice,O=Example`.
   * Without it, anyone whom a trust anchor vouches for is accepted.
   */
  expectedSubject?: string | undefined;
  /**
   * The key that must have cosigned with each signer. Without this, the second signature of a
   * hybrid is not checked.
   */
  cosigner?: CosignerKeys | undefined;
  /**
   * Which CRLs can show that a certificate was not revoked. With `'now'`, the default, they must be
   * current. With `'timestamp'`, each certificate needs a CRL that was made between the time of the
   * trusted time-stamp token and the certificate's expiry, however old that CRL now is. This needs
   * `timestampTrust`.
   */
  revocationAt?: 'now' | 'timestamp' | undefined;
}

/**
 * The options of `verifySigners`, and `require` for a document that several parties must have
 * signed.
 */
export interface VerifyDocumentOptions extends VerifySignersOptions {
  /** 1 to 16 signers, all of whom must have signed, each with a key of its own. */
  require?: readonly RequiredSigner[] | undefined;
}

const OPTIONS = [
  'publicKey',
  'publicKeys',
  ...TRUST_OPTIONS,
  'timestampTrust',
  'expectedSubject',
  'cosigner',
  'revocationAt',
  ...READING_OPTIONS,
] as const;

interface Verification {
  readonly detached: DetachedSignature;
  readonly requirements: Requirement[];
  /** For each requirement, what was found of every signer. */
  readonly findings: SignerFindings[][];
}

/**
 * Verifies a document against its signature, and says who signed. One valid signer is enough, unless
 * `require` lists several. Otherwise it rejects with a `Refusal`, which has the worst fault and the
 * `evidence` of the signer that came closest.
 *
 * @param source The document, of any size. It is read at most once, and then closed.
 * @param signature A CMS signature, as DER, BER or PEM. If it holds a document, that must be the same.
 * @param options Exactly one of `publicKey`, `publicKeys` and `trust`. If `trust` is a store, give
 *   `crls`, `timestampTrust`, `allowClassical` and `allowPrehash` to `createTrustStore` instead.
 * @throws `ERR_DOCUMENT_CHANGED` if the expected signer signed a different document.
 * @throws `ERR_WRONG_SIGNER` if another key signed, or another subject than the expected one, or
 *   if the `cosigner` did not.
 * @throws `ERR_BAD_SIGNATURE` if the signature names this key, but does not match it.
 * @throws `ERR_NO_CERTIFICATE` with `trust`, if it does not carry its signer's certificate.
 * @throws `ERR_KEY_USAGE` if that certificate is not for signing documents.
 * @throws `ERR_UNTRUSTED_CERTIFICATE`, or another code of `verifyCertificate`, for a bad chain.
 * @throws `ERR_BAD_TIMESTAMP` with `timestampTrust`, unless the signer has a trusted time-stamp token.
 * @throws `ERR_SIGNATURE_POLICY` unless it has 1 to 16 signers, or if a signed attribute is missing
 *   or wrong.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if it is damaged, or not Picnic's.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_KEY` for a bad source, option or key.
 * @throws The `signal`'s reason, or the error of the source, the `pool` or `onProgress`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifyDocument } from 'picnic-pq/document';
 *
 * const { secretKey, publicKey } = keygen();
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey });
 * await verifyDocument(new Blob(['Pay 10.']), signature, { publicKey });
 *
 * const forged = verifyDocument(new Blob(['Pay 99.']), signature, { publicKey });
 * await forged.catch((error) => error.code); // => 'ERR_DOCUMENT_CHANGED'
 * ```
 */
export function verifyDocument(
  source: DocumentSource,
  signature: Encoded,
  options: VerifyDocumentOptions,
): Promise<VerifiedDocument> {
  return withReader(source, async (reader) => {
    const checked = checkOptions(options, [...OPTIONS, 'require']);
    const verification = await verify(reader, signature, checked);
    const assigned = assignSigners(verification.findings);
    const chosen = assigned.filter((each) => each !== undefined);
    if (chosen.length < assigned.length) {
      throw refusalFor(verification, assigned, checked.require !== undefined);
    }
    const signers = chosen.map(toVerifiedSigner);
    const uncheckedSigners = countOthers(
      chosen,
      verification.findings[0] as SignerFindings[],
      verification.detached,
    );
    return {
      ...(signers[0] as VerifiedSigner),
      ...(checked.require && { signers }),
      ...(uncheckedSigners > 0 && { uncheckedSigners }),
    };
  });
}

/**
 * Judges each signer alone, as `verifyDocument` would, and gives the results as
 * `Promise.allSettled` does. Anyone can add or remove a signer, so look for those that you need:
 * their number and their order prove nothing.
 *
 * @param source The document, of any size. It is read at most once, and then closed.
 * @param signature A CMS signature, as DER, BER or PEM. If it holds a document, that must be the same.
 * @param options Those of `verifyDocument`, except `require`.
 * @returns One result for each signer. Two genuine signatures by one key are one signer.
 * @throws `ERR_INVALID_FORMAT` if the signature is damaged as a whole.
 * @throws `ERR_SIGNATURE_POLICY` unless it has 1 to 16 signers.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_KEY` for a bad source, option or key.
 * @throws The `signal`'s reason, or the error of the source, the `pool` or `onProgress`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifySigners } from 'picnic-pq/document';
 *
 * const [alice, bob] = [keygen(), keygen()];
 * const contract = new Blob(['Alice pays Bob 10.']);
 * const addTo = await signDocument(contract, { secretKey: alice.secretKey });
 * const signature = await signDocument(contract, { secretKey: bob.secretKey, addTo });
 *
 * const results = await verifySigners(contract, signature, { publicKey: bob.publicKey });
 * results.map(({ status }) => status).sort(); // => ['fulfilled', 'rejected']
 * ```
 */
export function verifySigners(
  source: DocumentSource,
  signature: Encoded,
  options: VerifySignersOptions,
): Promise<SignerResult[]> {
  return withReader(source, async (reader) => {
    const { findings, detached } = await verify(reader, signature, checkOptions(options, OPTIONS));
    return toSignerResults(findings.flat(), detached);
  });
}

async function verify(
  reader: Reader,
  signature: Encoded,
  options: VerifyDocumentOptions,
): Promise<Verification> {
  const {
    publicKey,
    expectedSubject,
    require: required,
    cosigner,
    revocationAt,
    onProgress,
    signal,
    pool,
    ...terms
  } = options;
  if (
    [publicKey, terms.publicKeys, terms.trust].filter((each) => each !== undefined).length !== 1
  ) {
    throw invalidArgument('Pass exactly one of publicKey, publicKeys and trust.');
  }
  const trust = withRevocationAt(
    trustOf(publicKey === undefined ? terms : { publicKeys: [publicKey], ...terms }),
    revocationAt,
  );
  const requirements = requirementsOf(expectedSubject, required, trust);
  const reading = { onProgress, signal, pool };
  checkReadingOptions(reading);
  const threads = threadsOf(pool);
  const cosigners = cosigner === undefined ? undefined : publicCosigners(cosigner);

  const detached = readDetachedSignature(signature);
  const signers = await unlessAborted(verifyEachSigner(detached, { threads, ...trust }), signal);
  const paired = cosigners ? await heldToCosigners(signers, detached, cosigners) : signers;
  const findings = requirements.map((requirement) => heldTo(requirement, paired));
  return {
    detached,
    requirements,
    findings: await heldToDocument(findings, detached, reader, reading),
  };
}

async function heldToCosigners(
  findings: SignerFindings[],
  { halves }: DetachedSignature,
  cosigners: PublicCosigner[],
): Promise<SignerFindings[]> {
  const held: SignerFindings[] = [];
  for (const each of findings) {
    const { signer, publicKey } = each;
    if (publicKey && isByRightParty(each)) {
      const found = await cosignatureOf(signer as DocumentSigner, publicKey, halves, cosigners);
      held.push(
        isRefusal(found)
          ? { lacksCosigner: true, ...withFault(each, found) }
          : { cosignature: found, ...each },
      );
    } else {
      held.push(each);
    }
  }
  return held;
}

/** The document is read once for all signers, and not at all if the right ones are not there. */
async function heldToDocument(
  findings: SignerFindings[][],
  detached: DetachedSignature,
  reader: Reader,
  reading: ReadingOptions,
): Promise<SignerFindings[][]> {
  if (!findings.every((candidates) => candidates.some(isByRightParty))) {
    return findings;
  }
  const halvesOf = ({ signer, cosignature }: SignerFindings) =>
    (cosignature ? [signer, cosignature.half] : [signer]) as DocumentSigner[];
  const algorithms = findings
    .flat()
    .filter(isByRightParty)
    .flatMap(halvesOf)
    .map(({ digestAlgorithm }) => digestAlgorithm);
  const digests = await digestsOf(reader, algorithms, reading);
  const isOneDocument = holdsNoOther(detached, digests);
  const isForAnother = (each: SignerFindings) =>
    isByRightParty(each) &&
    !(isOneDocument && halvesOf(each).every((half) => isOver(half, digests)));
  return findings.map((candidates) =>
    candidates.map((each) => (isForAnother(each) ? withFault(each, documentChanged()) : each)),
  );
}

/** Of the requirements that no signer was assigned to, the one that is furthest from being met. */
function refusalFor(
  { requirements, findings }: Verification,
  assigned: (SignerFindings | undefined)[],
  isListed: boolean,
): Refusal {
  const unmet = requirements
    .map((requirement, index) => ({ requirement, index, own: findings[index] as SignerFindings[] }))
    .filter(({ index }) => !assigned[index])
    .map((each) => ({ ...each, closest: whyUnmet(each.requirement, each.own) }));
  unmet.sort((a, b) => byWorstFault(b.closest.faults, a.closest.faults));
  const { requirement, index, closest } = unmet[0] as (typeof unmet)[number];
  const evidence = toEvidence(closest);
  return isListed
    ? Object.assign(toRefusal(evidence, `For ${requirement.describe()}: `), { requirement: index })
    : toRefusal(evidence);
}
