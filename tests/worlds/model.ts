/** The rules of verification, as the manual states them. It shares no code with the package. */

import type { Certificate, Crl, Entry, Signer, Timestamp, Verifier, World } from './world.ts';

const WORST_FIRST = [
  'ERR_DOCUMENT_CHANGED',
  'ERR_CERTIFICATE_REVOKED',
  'ERR_BAD_TIMESTAMP',
  'ERR_CERTIFICATE_EXPIRED',
  'ERR_CERTIFICATE_NOT_YET_VALID',
  'ERR_REVOCATION_UNKNOWN',
];

/** One reason to trust a signer, with what is wrong with it. */
export interface Grounds {
  readonly key: string;
  /** Undefined for a key that is trusted by itself. */
  readonly path: Certificate[] | undefined;
  readonly faults: string[];
  readonly revocation: 'good' | 'revoked' | 'unknown' | 'not checked';
  readonly isRevokedSince: boolean;
  readonly timestampTime: number | undefined;
}

interface Situation {
  readonly anchors: Certificate[];
  readonly certificates: Certificate[];
  readonly supplied: Crl[];
  readonly bundled: Crl[];
  readonly embedded: Crl[];
  readonly at: number;
  readonly isArchive: boolean;
  /** In an archive, the time of the time-stamp from which on CRLs will do. */
  readonly since?: number | undefined;
}

type Link = [certificate: Certificate, issuer: Certificate];

/** The code with which the verifier's own files and options are refused, if they are. */
export function refusalOfSetup({ trust, chain, crls, at, tsaRoot }: Verifier): string | undefined {
  const isChain = ({ certificates }) =>
    certificates.some(
      (leaf) =>
        leaf.role !== 'ca' &&
        certificates.some((ca) => ca.role === 'ca' && ca.key === leaf.claimedKey),
    );
  if (trust.some(isChain)) {
    return 'ERR_INVALID_FORMAT';
  }
  const isUnused = trust.length === 0 && !tsaRoot && (crls || chain.length > 0 || at !== undefined);
  return isUnused ? 'ERR_INVALID_ARGUMENT' : undefined;
}

/** None if the signature is forged, or is by nobody whom the verifier trusts. */
export function groundsOf(signer: Signer, { verifier, embedded }: World): Grounds[] {
  if (signer.flaw === 'forged') {
    return [];
  }
  const files = [...verifier.trust, ...verifier.chain];
  const situation = {
    anchors: verifier.trust.flatMap(({ certificates }) => certificates),
    certificates: [...new Set([...files, embedded].flatMap(({ certificates }) => certificates))],
    supplied: verifier.crls ?? [],
    bundled: files.flatMap(({ crls }) => crls),
    embedded: embedded.crls,
    at: verifier.at ?? 0,
    isArchive: verifier.revocationAt === 'timestamp',
  };
  const times = signer.timestamps.filter((each) => isTrusted(each, verifier, situation));
  const timestampTime = times.length > 0 ? Math.min(...times.map(({ time }) => time)) : undefined;
  const { key } = signer;

  const isRequired = (link: Link, above: Link[]) =>
    situation.isArchive ||
    (verifier.crls &&
      (!verifier.allowMissingCrls || [link, ...above].some((each) => isSupplied(each, situation))));
  const own = situation.certificates.filter((each) =>
    signer.certificate ? each === signer.certificate : each.key === key,
  );
  const certified = own
    .flatMap((certificate) => pathsFrom(certificate, situation))
    .flatMap((path) =>
      linksAbove(path.at(-1), situation).map((above) => ({
        path,
        ...judgePath(path, above, { situation, timestampTime, isRequired }),
      })),
    );
  const bare = { path: undefined, faults: [], revocation: 'not checked', isRevokedSince: false };
  const isStolen = ({ path }) =>
    (path ?? [{ key }]).some((each) => isCompromised(each.key, situation));
  const needsStamp = verifier.tsaRoot && !verifier.allowUnstamped;

  return [...certified, ...(verifier.keys.includes(key) ? [bare] : [])].map((grounds) => ({
    ...grounds,
    key,
    timestampTime,
    revocation: isStolen(grounds) ? 'revoked' : grounds.revocation,
    faults: WORST_FIRST.filter((code) =>
      [
        ...grounds.faults,
        isStolen(grounds) && 'ERR_CERTIFICATE_REVOKED',
        needsStamp && timestampTime === undefined && 'ERR_BAD_TIMESTAMP',
        signer.flaw === 'for another document' && 'ERR_DOCUMENT_CHANGED',
      ].includes(code),
    ),
  }));
}

/** Those that a verdict may rest on: the least wrong, and of valid ones any that is known good. */
export function bestOf(all: Grounds[]): Grounds[] {
  const meritOf = ({ faults, revocation }: Grounds) =>
    faults.length > 0 ? WORST_FIRST.indexOf(faults[0]) : 100 + Number(revocation === 'good');
  return all.filter((each) => meritOf(each) === Math.max(...all.map(meritOf)));
}

/** Whether the document is valid: each required signer is, with a key of its own. */
export function isValid(world: World): boolean {
  const valid = world.signers
    .flatMap((signer) => groundsOf(signer, world))
    .filter(({ faults }) => faults.length === 0);
  const meets = (grounds: Grounds, { key, subject }) =>
    (!key || key === grounds.key) && (!subject || subject === grounds.path?.[0].subject);
  const canMeet = ([first, ...others], taken: string[]) =>
    !first ||
    valid.some(
      (each) =>
        meets(each, first) && !taken.includes(each.key) && canMeet(others, [...taken, each.key]),
    );
  return canMeet(world.verifier.required ?? [{}], []);
}

function pathsFrom(certificate: Certificate, situation: Situation): Certificate[][] {
  const isAnchor = (each: Certificate) => situation.anchors.includes(each);
  const issuers = situation.certificates.filter(
    (issuer) =>
      issuer.role === 'ca' &&
      issuer.key === certificate.signingKey &&
      issuer.key !== certificate.key,
  );
  const upwards = issuers.flatMap((issuer) =>
    isAnchor(issuer) ? [[issuer]] : pathsFrom(issuer, situation),
  );
  return [...(isAnchor(certificate) ? [[]] : []), ...upwards].map((rest) => [certificate, ...rest]);
}

/** From the bottom up. */
function linksOf(path: Certificate[]): Link[] {
  return path.slice(1).map((issuer, below) => [path[below], issuer]);
}

/** Rule 1: each way from an anchor up to the highest one that vouches for it. */
function linksAbove(anchor: Certificate, situation: Situation): Link[][] {
  const ways = pathsFrom(anchor, situation)
    .filter(({ length }) => length > 1)
    .flatMap((path) =>
      linksAbove(path.at(-1), situation).map((rest) => [...linksOf(path), ...rest]),
    );
  return ways.length > 0 ? ways : [[]];
}

function judgePath(
  path: Certificate[],
  above: Link[],
  { situation: general, timestampTime, isRequired },
) {
  const situation = atStamp(general, timestampTime);
  const time = timestampTime ?? situation.at;
  const links = [...linksOf(path), ...above];
  const entries = links.flatMap((link) => entriesAgainst(link, situation));
  const isRevoked = entries.some(
    (entry) => timestampTime === undefined || entry.date <= timestampTime || voidsStamps(entry),
  );
  const uncovered = links.filter((link) => !isCovered(link, situation));
  const isUnknown = uncovered.some((link) =>
    isRequired(link, links.slice(links.indexOf(link) + 1)),
  );
  const isChecked = isUnknown || links.some((link) => hasCrl(link, situation));
  const findings = [
    [isRevoked, 'revoked'],
    [isChecked && uncovered.length > 0, 'unknown'],
    [isChecked && path.length > 1, 'good'],
    [true, 'not checked'],
  ];
  return {
    faults: [
      isRevoked && 'ERR_CERTIFICATE_REVOKED',
      path.some(({ from, to }) => from <= time && to < time) && 'ERR_CERTIFICATE_EXPIRED',
      path.some(({ from }) => from > time) && 'ERR_CERTIFICATE_NOT_YET_VALID',
      isUnknown && 'ERR_REVOCATION_UNKNOWN',
    ].filter(Boolean),
    revocation: findings.find(([holds]) => holds)[1],
    isRevokedSince: entries.length > 0,
  };
}

const atStamp = (situation: Situation, since: number | undefined) =>
  situation.isArchive ? { ...situation, since } : situation;
const isArchived = ({ from }: Crl, [certificate]: Link, { since }: Situation) =>
  since !== undefined && since <= from && from <= certificate.to;
const isCurrent = ({ from, to }: Crl, { at }: Situation) => from <= at && at <= to;
const isCompromise = ({ reason }: Entry) => /Compromise$/.test(reason ?? '');
const voidsStamps = (entry: Entry) =>
  isCompromise(entry) || (entry.reason ?? 'unspecified') === 'unspecified';

function genuineCrls([, issuer]: Link, { supplied, bundled, embedded }: Situation): Crl[] {
  return [...supplied, ...bundled, ...embedded].filter(
    ({ signingKey }) => signingKey === issuer.key,
  );
}

/** A stranger's CRL can clear a certificate, or hold it, only for the time that is asked about. */
function isHeeded(crl: Crl, link: Link, situation: Situation): boolean {
  return (
    !situation.embedded.includes(crl) ||
    isCurrent(crl, situation) ||
    isArchived(crl, link, situation)
  );
}

/** Rule 3. */
function entriesAgainst(link: Link, situation: Situation): Entry[] {
  const crls = genuineCrls(link, situation);
  const holdStands = (crl: Crl) =>
    isHeeded(crl, link, situation) && !crls.some(({ number }) => number > crl.number);
  return crls.flatMap((crl) =>
    crl.entries.filter(
      ({ serial, reason }) =>
        serial === link[0].serial && (reason !== 'certificateHold' || holdStands(crl)),
    ),
  );
}

/** The newest must be current, and no later one of the verifier's may be damaged. */
function isCovered(link: Link, situation: Situation): boolean {
  const isForStamp = situation.since !== undefined;
  const heeded = genuineCrls(link, situation).filter((crl) =>
    (isForStamp ? isArchived : isHeeded)(crl, link, situation),
  );
  const [newest] = heeded.sort((a, b) => b.from - a.from);
  const isLaterAndDamaged = (crl: Crl) =>
    crl.claimedKey === link[1].key && crl.signingKey !== link[1].key && crl.from > newest.from;
  return (
    !!newest &&
    (isForStamp || isCurrent(newest, situation)) &&
    ![...situation.supplied, ...situation.bundled].some(isLaterAndDamaged)
  );
}

function isSupplied([, issuer]: Link, { supplied }: Situation): boolean {
  return supplied.some(({ claimedKey }) => claimedKey === issuer.key);
}

function hasCrl(link: Link, situation: Situation): boolean {
  return (
    [...situation.supplied, ...situation.bundled].some((crl) => crl.claimedKey === link[1].key) ||
    genuineCrls(link, situation).some((crl) => isHeeded(crl, link, situation))
  );
}

/** Rule 4. */
function isCompromised(key: string, situation: Situation): boolean {
  return situation.certificates
    .filter((certificate) => certificate.key === key)
    .flatMap((certificate) => pathsFrom(certificate, situation))
    .flatMap((path) => linksOf(path).slice(0, 1))
    .some((link) => entriesAgainst(link, situation).some(isCompromise));
}

/** Rules 5 and 6. */
function isTrusted({ time, tsa, isForged }: Timestamp, verifier: Verifier, situation: Situation) {
  const { tsaRoot, at } = verifier;
  if (isForged || tsa.signingKey !== tsaRoot?.key || (at !== undefined && time > at)) {
    return false;
  }
  const isRequired = (link: Link) => isSupplied(link, situation);
  const { faults } = judgePath([tsa, tsaRoot], [], { situation, timestampTime: time, isRequired });
  return faults.length === 0;
}
