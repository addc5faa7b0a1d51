/** Whether a path, or a key that is trusted by itself, is revoked (RFC 5280, section 6.3). */

import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { keyBytesOf } from '../formats/keys/public-key-info.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import type { CrlEntry, RevocationReason } from '../formats/x509/crl.ts';
import { type CertificateStatus, statusOf } from './crl-processing.ts';
import { byWorstFault, refusal } from './faults.ts';
import type { Link, Path, PathInputs } from './path.ts';
import { PathBuilder } from './path-building.ts';
import { distinctInOrder } from './pools.ts';
import {
  gravityOf,
  isCompromise,
  voidsEarlierSignatures,
  wasRevoked,
} from './revocation-reasons.ts';
import { SignatureChecks } from './signature-checks.ts';

/** Whether revocation was checked, and with what result. */
export interface RevocationEvidence {
  /**
   * - `good`: a genuine, current CRL was consulted for every certificate below the trust anchor, and
   *   there is at least one. A signer whose own key or certificate is what you trust is never `good`.
   * - `revoked`: the signer is refused because a certificate was revoked.
   * - `unknown`: CRLs were required or given, but they do not cover the whole path.
   * - `not checked`: no CRL was required or consulted.
   */
  readonly status: 'good' | 'revoked' | 'unknown' | 'not checked';
  /** If it is `good`: when the oldest of those CRLs was made. */
  readonly asOf?: Date;
  /**
   * When a certificate of the path was revoked. The signer may still be valid, if the signature was
   * time-stamped before then or its key is in `publicKeys`, but never after a key compromise.
   */
  readonly revokedAt?: Date;
  /** Why it was revoked, if the CRL says. */
  readonly reason?: RevocationReason;
  /**
   * Why the status is `unknown`. The same error is among the evidence's `faults` if the CRL was
   * required.
   */
  readonly fault?: PicnicError;
}

export interface RevocationCheck {
  readonly revocation: RevocationEvidence;
  readonly faults: readonly PicnicError[];
}

interface Revoked {
  readonly certificate: Certificate;
  readonly entry: CrlEntry;
}

export const NOT_CHECKED: RevocationCheck = { revocation: { status: 'not checked' }, faults: [] };

/** A trust anchor that another anchor vouches for is still subject to its issuer's CRLs. */
export async function checkRevocation(path: Path, inputs: PathInputs): Promise<RevocationCheck> {
  if (inputs.crls.length === 0 && inputs.crlPolicy !== 'all') {
    return NOT_CHECKED;
  }
  const own = await statusesOf(path.links, inputs);
  const ways = await statusesAbove(path.anchor, inputs);
  const checks = ways.map((above) => conclude([...above, ...own], own.length > 0, inputs));
  checks.sort((a, b) => byWorstFault(a.faults, b.faults) || goodFirst(a, b));
  const sharesKey = (other: Certificate) =>
    path.certificates.some(
      (own) => own !== other && equalBytes(keyBytesOf(own.key), keyBytesOf(other.key)),
    );
  return unlessCompromised(checks[0] as RevocationCheck, sharesKey, inputs);
}

export function goodFirst(a: RevocationCheck, b: RevocationCheck): number {
  return Number(b.revocation.status === 'good') - Number(a.revocation.status === 'good');
}

/**
 * A key is of no use once any certificate of it is revoked for a compromise, whichever other
 * certificate it comes with. `isSuspect` picks the certificates of the keys that `grounds` rest on.
 */
export async function unlessCompromised<Check extends RevocationCheck>(
  grounds: Check,
  isSuspect: (certificate: Certificate) => boolean,
  inputs: PathInputs,
): Promise<Check> {
  const suspects =
    inputs.crls.length === 0 || grounds.revocation.status === 'revoked'
      ? []
      : [inputs.anchors, ...inputs.intermediates].flatMap(({ all }) => all.filter(isSuspect));
  if (suspects.length === 0) {
    return grounds;
  }
  const { paths, failure } = await pathsToIssuers(distinctInOrder(suspects), inputs);
  const lastLinks = paths.flatMap(({ links }) => links.slice(-1));
  const compromised = revokedAmong(await statusesOf(lastLinks, forRevoking(inputs))).find(
    ({ entry }) => isCompromise(entry.reason),
  );
  if (compromised) {
    const revocation = { status: 'revoked', ...describeEntry(compromised.entry) } as const;
    return { ...grounds, revocation, faults: [...grounds.faults, revokedFault(compromised)] };
  }
  return failure
    ? {
        ...grounds,
        revocation: { status: 'unknown', fault: failure },
        faults: [...grounds.faults, failure],
      }
    : grounds;
}

async function statusesOf(links: Link[], inputs: PathInputs): Promise<CertificateStatus[]> {
  const statuses: CertificateStatus[] = [];
  for (const link of links) {
    statuses.push(await statusOf(link, inputs));
  }
  return statuses;
}

/** For each way up from an anchor to the highest one, the statuses from the top down. */
async function statusesAbove(
  anchor: Certificate,
  inputs: PathInputs,
  below: Certificate[] = [],
): Promise<CertificateStatus[][]> {
  const { paths, failure } = await pathsToIssuers([anchor], inputs);
  const visited = [...below, anchor];
  const ways: CertificateStatus[][] = [];
  for (const path of paths) {
    if (!visited.includes(path.anchor)) {
      const statuses = await statusesOf(path.links, forRevoking(inputs));
      const higher = await statusesAbove(path.anchor, inputs, visited);
      ways.push(...higher.map((above) => [...above, ...statuses]));
    }
  }
  if (ways.length > 0) {
    return ways;
  }
  return failure ? [[unreachable(anchor)]] : [[]];
}

/** The genuine paths that have a link. `failure` says that a crowd of false ones may hide another. */
async function pathsToIssuers(
  targets: Certificate[],
  inputs: PathInputs,
): Promise<{ paths: Path[]; failure: PicnicError | undefined }> {
  const lenient = forRevoking(inputs);
  const builder = new PathBuilder(targets, lenient, new SignatureChecks(lenient));
  const paths: Path[] = [];
  for (const path of builder.candidates) {
    if (path.links.length > 0 && (await builder.isGenuine(path))) {
      paths.push(path);
    }
  }
  const [first] = targets;
  return {
    paths,
    failure: first && builder.isGivenUp ? unknownFault(unreachable(first)) : undefined,
  };
}

/** A weaker signature is not enough to trust a key, but it is enough to stop trusting one. */
function forRevoking(inputs: PathInputs): PathInputs {
  return { ...inputs, allowClassical: true, allowPrehash: true };
}

function unreachable(certificate: Certificate): CertificateStatus {
  const coverage = { doubt: 'its issuer is lost among too many certificates' };
  return { certificate, entries: [], coverage, origins: new Set(['supplied']) };
}

/** `statuses` run from the top down. */
function conclude(
  statuses: CertificateStatus[],
  isCertified: boolean,
  inputs: PathInputs,
): RevocationCheck {
  const revoked = revokedAmong(statuses);
  const counting = revoked.filter(({ entry }) => counts(entry, inputs.provenTime));
  const firstOfEach = counting.filter(
    (each, at) => counting.findIndex((other) => other.certificate === each.certificate) === at,
  );
  const doubted = statuses.filter(({ coverage }) => 'doubt' in coverage);
  const faults = [
    ...firstOfEach.map(revokedFault),
    ...doubted.filter((status) => isRequired(status, statuses, inputs)).map(unknownFault),
  ];
  if (counting[0]) {
    return { revocation: { status: 'revoked', ...describeEntry(counting[0].entry) }, faults };
  }

  const laterRevocation = revoked[0] && describeEntry(revoked[0].entry);
  const isChecked = faults.length > 0 || statuses.some(({ origins }) => origins.size > 0);
  const lowestDoubted = doubted.at(-1);
  if (isChecked && lowestDoubted) {
    const fault = unknownFault(lowestDoubted);
    return { revocation: { status: 'unknown', fault, ...laterRevocation }, faults };
  }
  if (!isChecked || !isCertified) {
    return { revocation: { status: 'not checked', ...laterRevocation }, faults };
  }
  const times = statuses.flatMap(({ coverage }) => ('asOf' in coverage ? [+coverage.asOf] : []));
  const asOf = new Date(Math.min(...times));
  return { revocation: { status: 'good', asOf, ...laterRevocation }, faults };
}

function isRequired(
  status: CertificateStatus,
  statuses: CertificateStatus[],
  { crlPolicy }: PathInputs,
): boolean {
  const isSupplied = ({ origins }: CertificateStatus) => origins.has('supplied');
  switch (crlPolicy) {
    case 'all':
      return true;
    case 'below a supplied CRL':
      return statuses.slice(0, statuses.indexOf(status) + 1).some(isSupplied);
    case 'with a supplied CRL':
      return isSupplied(status);
  }
}

/** The gravest first, and then the earliest. */
function revokedAmong(statuses: CertificateStatus[]): Revoked[] {
  return statuses
    .flatMap(({ certificate, entries }) => entries.map((entry) => ({ certificate, entry })))
    .sort(
      (a, b) =>
        gravityOf(b.entry.reason) - gravityOf(a.entry.reason) ||
        a.entry.invalidSince - b.entry.invalidSince,
    );
}

function counts({ invalidSince, reason }: CrlEntry, provenTime: Date | undefined): boolean {
  return !provenTime || invalidSince <= provenTime.getTime() || voidsEarlierSignatures(reason);
}

function describeEntry(entry: CrlEntry): Pick<RevocationEvidence, 'revokedAt' | 'reason'> {
  return { revokedAt: entry.date, ...(entry.reason && { reason: entry.reason }) };
}

function revokedFault({ certificate, entry }: Revoked): PicnicError {
  return refusal('ERR_CERTIFICATE_REVOKED', certificate, wasRevoked(entry));
}

function unknownFault({ certificate, coverage }: CertificateStatus): PicnicError {
  const { doubt } = coverage as { doubt: string };
  return refusal('ERR_REVOCATION_UNKNOWN', certificate, `may have been revoked: ${doubt}`);
}
