/** Whether the certificates of a path are revoked (RFC 5280, section 6.3). */

import { latin1 } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/certificate.ts';
import { asRefusal, isRefusal } from '../formats/failures.ts';
import { canonicalName } from '../formats/names/matching.ts';
import {
  type Entry,
  entriesOf,
  type RevocationList,
  type RevocationReason,
} from '../formats/revocation-list.ts';
import { refusal } from './faults.ts';
import type { Path } from './paths.ts';
import type { Policy } from './policy.ts';
import { wholeSecond } from './rules.ts';
import type { SignatureChecks } from './signature-checks.ts';

interface Lookup {
  /** Those for one serial number. */
  readonly entries: Entry[];
  readonly unsupportedExtension: string | undefined;
}

/** Paths and signers share certificates, and a long list is worth reading only once for each. */
const lookups = new WeakMap<RevocationList, Map<string, Lookup>>();

export async function revocationFaults(
  path: Path,
  policy: Policy,
  checks: SignatureChecks,
): Promise<PicnicError[]> {
  const faults: PicnicError[] = [];
  for (let index = 1; policy.lists && index < path.length; index++) {
    const [certificate, issuer] = path.slice(index - 1) as [Certificate, Certificate];
    const status = await statusOf(certificate, issuer, policy, checks).catch(asRefusal);
    if (typeof status === 'string') {
      faults.push(unknown(certificate, status));
    } else if (isRefusal(status)) {
      const cause = `a list cannot be checked. ${status.message.slice(0, -1)}`;
      faults.push(unknown(certificate, cause));
    } else if (status) {
      const { date, reason = 'no reason given' } = status;
      const fault = `was revoked at ${date.toISOString()} (${reason})`;
      faults.push(refusal('ERR_CERTIFICATE_REVOKED', certificate, fault));
    }
  }
  return faults;
}

/** Whoever stole a key can sign at any time before its owner knows, and have that stamped. */
export function voidsEarlierSignatures(reason: RevocationReason = 'unspecified'): boolean {
  return reason === 'unspecified' || reason.endsWith('Compromise');
}

export function maySignLists({ extensions: { keyUsages } }: Certificate): boolean {
  return keyUsages?.includes('cRLSign') ?? true;
}

function unknown(certificate: Certificate, cause: string): PicnicError {
  return refusal('ERR_REVOCATION_UNKNOWN', certificate, `may have been revoked: ${cause}`);
}

/** The entry that revokes it, or why the lists cannot tell, or undefined if it is good. */
async function statusOf(
  certificate: Certificate,
  issuer: Certificate,
  policy: Policy,
  checks: SignatureChecks,
): Promise<Entry | string | undefined> {
  const name = canonicalName(certificate.issuer);
  const named = (policy.lists ?? []).filter((list) => canonicalName(list.issuer) === name);
  const lists = await newestGenuine(named, certificate, issuer, checks);
  const isGiven = lists.length > 0 || named.some((list) => mayBeFrom(list, issuer));
  if (policy.areListsOptional && !isGiven) {
    return undefined;
  }
  if (!maySignLists(issuer)) {
    return 'its issuer may not sign lists';
  }
  if (lists.length === 0) {
    return named.length === 0
      ? 'there is no list from its issuer'
      : "the list in its issuer's name is forged or damaged, or signed with another key";
  }
  let doubt: string | undefined;
  for (const list of lists) {
    const { entries, unsupportedExtension } = lookUp(list, certificate);
    if (unsupportedExtension) {
      doubt = `its issuer's list is partial, or has the unsupported extension ${unsupportedExtension}`;
      continue;
    }
    // A list that is out of date still shows that a certificate was revoked.
    const revocation = entries.find((entry) => counts(entry, policy.provenTime));
    if (revocation) {
      return revocation;
    }
    doubt ??= staleness(list, policy.at);
  }
  return doubt;
}

/** One list, unless numbers and times disagree on which is the newest, or that one is unusable. */
async function newestGenuine(
  lists: RevocationList[],
  certificate: Certificate,
  issuer: Certificate,
  checks: SignatureChecks,
): Promise<RevocationList[]> {
  const genuine: RevocationList[] = [];
  for (const list of [...lists].sort(newestFirst)) {
    const isReplaced = genuine.some(
      (other) => follows(other, list) && !lookUp(other, certificate).unsupportedExtension,
    );
    if (!isReplaced && (await isFrom(list, issuer, checks))) {
      genuine.push(list);
    }
  }
  return genuine;
}

function newestFirst(a: RevocationList, b: RevocationList): number {
  const byTime = b.thisUpdate.getTime() - a.thisUpdate.getTime();
  return byTime || Number((b.number ?? 0n) - (a.number ?? 0n));
}

function follows(list: RevocationList, other: RevocationList): boolean {
  return newestFirst(list, other) < 0 && (list.number ?? 0n) >= (other.number ?? 0n);
}

/** A list that cannot be checked might be the newest. */
async function isFrom(
  list: RevocationList,
  issuer: Certificate,
  checks: SignatureChecks,
): Promise<boolean> {
  const verdict = await checks.isSignedBy(list.signed, issuer).catch(asRefusal);
  if (isRefusal(verdict) && mayBeFrom(list, issuer)) {
    throw verdict;
  }
  return verdict === true;
}

/** Unless it says that it is another key's. */
function mayBeFrom({ issuerKeyIdentifier: label }: RevocationList, issuer: Certificate): boolean {
  return !label || equalBytes(label, ownKeyIdentifier(issuer));
}

function lookUp(list: RevocationList, { serialNumber }: Certificate): Lookup {
  const known = lookups.get(list) ?? new Map<string, Lookup>();
  const lookup = known.get(latin1(serialNumber)) ?? search(list, serialNumber);
  lookups.set(list, known.set(latin1(serialNumber), lookup));
  return lookup;
}

/** Section 5.3: one entry that cannot be understood makes the whole list unusable. */
function search(list: RevocationList, serialNumber: Uint8Array): Lookup {
  const entries: Entry[] = [];
  let { unsupportedExtension } = list;
  for (const entry of entriesOf(list)) {
    unsupportedExtension ??= entry.unsupportedExtension;
    if (equalBytes(entry.serialNumber, serialNumber)) {
      entries.push(entry);
    }
  }
  return { entries, unsupportedExtension };
}

function counts({ invalidSince, reason }: Entry, provenTime: Date | undefined): boolean {
  return !provenTime || invalidSince <= provenTime.getTime() || voidsEarlierSignatures(reason);
}

function staleness({ thisUpdate, nextUpdate }: RevocationList, at: Date): string | undefined {
  if (!nextUpdate) {
    return "its issuer's list does not say until when it holds";
  }
  const second = wholeSecond(at);
  const isCurrent = thisUpdate.getTime() <= second && second <= nextUpdate.getTime();
  const period = `from ${thisUpdate.toISOString()} to ${nextUpdate.toISOString()}`;
  return isCurrent ? undefined : `its issuer's newest list holds only ${period}`;
}
