/** What a signer's time-stamp tokens prove (RFC 3161, sections 2.2 to 2.4). */

import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { SignerInfo } from '../formats/cms/signed-data.ts';
import { hashWith } from '../formats/hashes.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalGeneralName, type GeneralName } from '../formats/names/general.ts';
import { asRefusal, attempt, badTimestamp, isRefusal, unlessRefused } from '../formats/refusals.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { TIME_STAMPING } from '../formats/x509/extensions.ts';
import type { TimestampEvidence } from '../x509/evidence.ts';
import { signerFaults } from '../x509/extended-key-usage.ts';
import { refusal, throwWorst } from '../x509/faults.ts';
import type { PathInputs } from '../x509/path.ts';
import { SignatureChecks } from '../x509/signature-checks.ts';
import type { TrustAtTime } from '../x509/trust-store.ts';
import { type CmsSigner, claimedCertificates, validateSignersPaths } from './cms-signer.ts';
import { withEmbedded } from './embedded.ts';
import { MAX_TOKENS, type TimestampToken, tokensOf } from './timestamp-token.ts';

export interface TimestampCheck {
  /** The earliest first. The earliest trusted one counts, since anyone can add a later one. */
  readonly timestamps: TimestampEvidence[];
  readonly faults: PicnicError[];
}

/** The tokens of one file that cost a signature check and proved false. */
export type Forgeries = Set<TimestampToken>;

export async function checkTimestamps(
  signer: CmsSigner,
  trust: TrustAtTime,
  forgeries: Forgeries,
): Promise<TimestampCheck> {
  const timestamps: TimestampEvidence[] = [];
  const refusals: PicnicError[] = [];
  for (const token of [attempt(() => tokensOf(signer.info))].flat()) {
    if (isRefusal(token)) {
      refusals.push(refusedToken(token));
    } else {
      timestamps.push(await examine(token, signer, trust, forgeries));
    }
  }
  timestamps.sort((a, b) => a.time.getTime() - b.time.getTime());
  if (!trust.requiresTimestamp || timestamps.some(({ isTrusted }) => isTrusted)) {
    return { timestamps, faults: [] };
  }
  const fault = timestamps[0]?.fault ?? refusals[0];
  return { timestamps, faults: [fault ?? badTimestamp('The signature has no time-stamp.')] };
}

async function examine(
  token: TimestampToken,
  signer: CmsSigner,
  trust: TrustAtTime,
  forgeries: Forgeries,
): Promise<TimestampEvidence> {
  const { time, policy } = token;
  const { timestampAnchors: anchors, isTimeGiven, at } = trust;
  const untrusted = () => ({ time, authority: claimedTsaOf(token), policy, isTrusted: false });
  if (!anchors) {
    return untrusted();
  }
  try {
    if (isTimeGiven && time > at) {
      throw badTimestamp(`It is from ${time.toISOString()}, after the time that was asked about.`);
    }
    const inputs = withEmbedded({ ...trust, anchors }, signer.embedded);
    const { subject } = await verifyToken(token, signer.info, inputs, forgeries);
    return { time, authority: formatName(subject), policy, isTrusted: true };
  } catch (error) {
    return { ...untrusted(), fault: refusedToken(asRefusal(error)) };
  }
}

function claimedTsaOf({ signer }: TimestampToken): string {
  const [certificate] = claimedCertificates(signer);
  return certificate ? formatName(certificate.subject) : '';
}

export function refusedToken(cause: PicnicError): PicnicError {
  return badTimestamp(`The time-stamp is refused. ${cause.message}`, { cause });
}

/** Gives the TSA's certificate, or rejects. */
export async function verifyToken(
  token: TimestampToken,
  stamped: SignerInfo,
  verifiers: Pick<PathInputs, 'anchors' | 'intermediates' | 'crls' | 'at' | 'allowPrehash'>,
  forgeries: Forgeries = new Set(),
): Promise<Certificate> {
  const { imprint, time, content, signer, tsa } = token;
  if (!equalBytes(imprint.hash, await hashWith(imprint.algorithm, stamped.signature))) {
    throw badTimestamp('It is for another signature.');
  }
  const digest = await hashWith(signer.info.digestAlgorithm.oid, content);
  if (!equalBytes(digest, signer.claims.digest)) {
    throw badTimestamp('It was changed after it was signed.');
  }
  // Whoever can add forged tokens can as well remove the good ones, so nothing more is lost.
  if (forgeries.size >= MAX_TOKENS) {
    throw badTimestamp(`It is not checked, as the file holds ${MAX_TOKENS} forged ones.`);
  }
  const inputs: PathInputs = {
    ...verifiers,
    provenTime: time,
    // Real TSAs have classical keys, and publish their CRLs apart from the signer's.
    allowClassical: true,
    crlPolicy: 'with a supplied CRL',
  };
  const checks = new SignatureChecks(inputs);
  const validating = validateSignersPaths(signer, inputs, tsaFaults, checks);
  const [{ path, faults }] = await validating.catch((error) => {
    if (checks.count > 0) {
      forgeries.add(token);
    }
    throw error;
  });
  throwWorst(faults);
  if (tsa && !namesOf(path.target).includes(canonicalGeneralName(tsa))) {
    throw badTimestamp("It gives its authority a name that the authority's certificate does not.");
  }
  return path.target;
}

/** Section 2.3. `certificates` run from the TSA towards its trust anchor. */
export function tsaFaults(certificates: readonly Certificate[]): PicnicError[] {
  const target = certificates[0] as Certificate;
  const { extendedKeyUsages, areExtendedKeyUsagesCritical } = target.extensions;
  return extendedKeyUsages?.join() === TIME_STAMPING && areExtendedKeyUsagesCritical
    ? signerFaults(certificates, [TIME_STAMPING], 'time-stamping')
    : [refusal('ERR_KEY_USAGE', target, 'lacks timeStamping as its only, critical usage')];
}

function namesOf({ subject, extensions }: Certificate): string[] {
  const own: GeneralName = { form: 'directoryName', name: subject };
  return [own, ...(unlessRefused(extensions.altNames()) ?? [])].map(canonicalGeneralName);
}
