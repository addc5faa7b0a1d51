/** What the CRLs in hand say of one certificate (RFC 5280, section 6.3.3). */

import { equalBytes } from '../formats/bytes.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalGeneralName } from '../formats/names/general.ts';
import { isSameName } from '../formats/names/matching.ts';
import { asRefusal, isRefusal } from '../formats/refusals.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/x509/certificate.ts';
import type { Crl, CrlEntry } from '../formats/x509/crl.ts';
import { ALL_REASONS } from '../formats/x509/distribution-points.ts';
import { indexOf } from './crl-index.ts';
import type { HeldCrl, Link, PathInputs } from './path.ts';
import { crlIssuerFaults, wholeSecond } from './path-rules.ts';
import { isSignedByKey } from './signature-checks.ts';

export interface CertificateStatus {
  readonly certificate: Certificate;
  /** The entries that revoke it, whatever other CRLs say. */
  readonly entries: CrlEntry[];
  /** The time of the current CRLs that cover it. Or else, why there are none. */
  readonly coverage: { readonly asOf: Date } | { readonly doubt: string };
  /** Where the CRLs came from that were consulted, or that should have been of use. */
  readonly origins: Set<HeldCrl['origin']>;
}

interface IssuersCrls {
  /** The key that signed the certificate signed these too. The newest is first. */
  readonly genuine: HeldCrl[];
  /** These bear its name, and do not say that they are another key's. */
  readonly doubtful: HeldCrl[];
  /** Why one of those could not be checked at all. */
  readonly obstacle: string | undefined;
  /** Whether any CRL at all bears its name. */
  readonly isNamed: boolean;
}

export async function statusOf(link: Link, inputs: PathInputs): Promise<CertificateStatus> {
  const { certificate } = link;
  const crls = await crlsOf(link.issuer, inputs);
  const provenTime = inputs.isRevocationAtProvenTime ? inputs.provenTime : undefined;
  const isCurrent = (crl: Crl) => !stalenessOf(crl, inputs.at);
  const isArchived = (crl: Crl) =>
    !!provenTime && isMadeBetween(crl, provenTime, certificate.validity.notAfter);
  // A stranger's CRL is of use only for the time that is asked about, and never casts doubt.
  const isHeeded = (crl: HeldCrl) => crl.origin !== 'embedded' || isCurrent(crl) || isArchived(crl);
  const entries = crls.genuine.flatMap((crl) =>
    indexOf(crl)
      .entriesFor(certificate.serialNumber)
      .filter((entry) => stands(entry, crl, crls.genuine, isHeeded(crl))),
  );
  const considered = crls.genuine.filter(isHeeded);
  return {
    certificate,
    entries,
    coverage: provenTime
      ? archivedCoverageOf(link, crls, crls.genuine.filter(isArchived))
      : coverageOf(link, { ...crls, genuine: considered }, (crl) => stalenessOf(crl, inputs.at)),
    origins: new Set([...considered, ...crls.doubtful].map(({ origin }) => origin)),
  };
}

/** Steps (b)(1) and (g). The key has been vouched for, so a stranger cannot choose what is tried. */
async function crlsOf(issuer: Certificate, inputs: PathInputs): Promise<IssuersCrls> {
  const genuine: HeldCrl[] = [];
  const doubtful: HeldCrl[] = [];
  let obstacle: string | undefined;
  const named = inputs.crls.filter((each) => isSameName(each.issuer, issuer.subject));
  for (const crl of named) {
    const verdict = await isSignedByKey(crl.signed, issuer.key, inputs).catch(asRefusal);
    const isEmbedded = crl.origin === 'embedded';
    if (verdict === true && !(isEmbedded && indexOf(crl).flaw)) {
      genuine.push(crl);
    } else if (!isEmbedded && mayBeFrom(crl, issuer)) {
      doubtful.push(crl);
      obstacle ??= isRefusal(verdict) ? verdict.message.slice(0, -1) : undefined;
    }
  }
  const isNamed = named.length > 0;
  return { genuine: genuine.sort(newestFirst), doubtful, obstacle, isNamed };
}

function mayBeFrom({ issuerKeyIdentifier: label }: Crl, issuer: Certificate): boolean {
  return !label || equalBytes(label, ownKeyIdentifier(issuer));
}

/** Only a hold can be undone. A CRL that is out of date still shows any other revocation. */
function stands(
  { reason }: CrlEntry,
  crl: HeldCrl,
  genuine: HeldCrl[],
  isHeeded: boolean,
): boolean {
  if (reason !== 'certificateHold') {
    // In a delta CRL this ends a hold. No whole CRL may have it.
    return reason !== 'removeFromCRL' || !indexOf(crl).flaw;
  }
  const isLiftedBy = (later: Crl) =>
    isSameScope(later, crl) && !indexOf(later).flaw && hasGreaterNumber(later, crl);
  return isHeeded && !genuine.some(isLiftedBy);
}

/** An earlier CRL cannot know of the time-stamp's moment, and a later one may have dropped an entry. */
function isMadeBetween({ thisUpdate }: Crl, provenTime: Date, expiry: Date): boolean {
  return wholeSecond(provenTime) <= thisUpdate.getTime() && thisUpdate <= expiry;
}

function archivedCoverageOf(
  link: Link,
  crls: IssuersCrls,
  archived: HeldCrl[],
): CertificateStatus['coverage'] {
  if (archived.length === 0 && crls.genuine.length > 0) {
    return { doubt: 'no CRL of its issuer was made after the time-stamp and before it expired' };
  }
  return coverageOf(link, { ...crls, genuine: archived }, () => undefined);
}

/** Steps (a) to (e): current CRLs must cover the certificate for every reason. */
function coverageOf(
  { certificate, issuer }: Link,
  { genuine, doubtful, obstacle, isNamed }: IssuersCrls,
  stalenessOfCrl: (crl: Crl) => string | undefined,
): CertificateStatus['coverage'] {
  if (obstacle) {
    // It might be the newest.
    return { doubt: `a CRL cannot be checked. ${obstacle}` };
  }
  const [newest] = genuine;
  const name = `"${formatName(issuer.subject)}"`;
  if (!newest) {
    const doubt = isNamed
      ? `the CRL in the name of ${name} is forged or damaged, or signed with another key`
      : `there is no CRL from ${name}`;
    return { doubt };
  }
  // A download that went wrong must not leave an old CRL in charge.
  if (doubtful.some((crl) => crl.issuerKeyIdentifier && newestFirst(crl, newest) < 0)) {
    return { doubt: `the newest CRL in the name of ${name} is forged or damaged` };
  }
  if (crlIssuerFaults(issuer).length > 0) {
    return { doubt: 'its issuer may not sign CRLs' };
  }

  let covered = 0;
  let doubt: string | undefined;
  const stale: Crl[] = [];
  for (const crl of genuine) {
    const reasons = reasonsCovered(crl, certificate);
    // An older CRL never stands in for a newer one that has run out, or that we cannot use.
    if (reasons === 0 || stale.some((newer) => isSameScope(newer, crl))) {
      continue;
    }
    const { flaw } = indexOf(crl);
    if (flaw) {
      return { doubt: `its issuer's newest CRL ${flaw}` };
    }
    const staleness = stalenessOfCrl(crl);
    if (staleness) {
      stale.push(crl);
      doubt ??= `its issuer's newest CRL ${staleness}`;
      continue;
    }
    covered |= reasons;
    if (covered === ALL_REASONS) {
      return { asOf: crl.thisUpdate };
    }
  }
  return {
    doubt: doubt ?? "its issuer's CRLs cover only other certificates, or only some reasons",
  };
}

/** Steps (b)(2) and (d). It is zero if the certificate is outside the CRL's scope. */
function reasonsCovered({ scope }: Crl, { issuer, extensions }: Certificate): number {
  if (!scope) {
    return ALL_REASONS;
  }
  const isForOthers = extensions.ca ? scope.onlyContainsUserCerts : scope.onlyContainsCaCerts;
  if (isForOthers || scope.onlyContainsAttributeCerts) {
    return 0;
  }
  // The section's last paragraph: each certificate also has a point with its issuer's name.
  const implied = {
    names: [canonicalGeneralName({ form: 'directoryName', name: issuer })],
    reasons: ALL_REASONS,
  };
  const scopeNames = new Set(scope.names);
  return [implied, ...(extensions.distributionPoints() ?? [])]
    .filter(({ names }) => !scope.names || names?.some((name) => scopeNames.has(name)))
    .reduce((covered, { reasons }) => covered | (reasons & scope.reasons), 0);
}

/** Undefined if it is current. */
function stalenessOf({ thisUpdate, nextUpdate }: Crl, at: Date): string | undefined {
  if (!nextUpdate) {
    return 'does not say until when it holds';
  }
  const second = wholeSecond(at);
  const isCurrent = thisUpdate.getTime() <= second && second <= nextUpdate.getTime();
  return isCurrent
    ? undefined
    : `holds only from ${thisUpdate.toISOString()} to ${nextUpdate.toISOString()}`;
}

/** By time, and then by number. Of two that tie, the one that lasts longer is first. */
function newestFirst(a: Crl, b: Crl): number {
  return (
    b.thisUpdate.getTime() - a.thisUpdate.getTime() ||
    Number((b.number ?? 0n) - (a.number ?? 0n)) ||
    (b.nextUpdate?.getTime() ?? 0) - (a.nextUpdate?.getTime() ?? 0)
  );
}

function hasGreaterNumber({ number }: Crl, other: Crl): boolean {
  return number !== undefined && other.number !== undefined && number > other.number;
}

function isSameScope(a: Crl, b: Crl): boolean {
  return a.scope?.identity === b.scope?.identity;
}
