/** The library's evidence on one signer, in words. */

import { fingerprint, type PicnicErrorCode, parameterSetOf } from 'picnic-pq';
import type {
  Evidence,
  Refusal,
  SignatureInfo,
  SignerResult,
  VerifiedSigner,
} from 'picnic-pq/document';
import { certificateToPem } from 'picnic-pq/x509';
import { plainName } from '../page/names.ts';
import { describeRevocation, reasonFor } from '../page/reasons.ts';
import { formatDate, formatExactTime, formatTime } from '../page/text.ts';
import { type Anchor, anchorOfKey } from '../trust/anchors.ts';
import {
  type AnchorName,
  type Credential,
  expectedSigners,
  givenAs,
  type Inputs,
  namesOf,
  partiesWith,
} from './inputs.ts';

/** Only `invalid` speaks against a signature. `unknown` is by nobody that was asked about. */
export type Standing = 'valid' | 'invalid' | 'unchecked' | 'unknown';

export interface Detail {
  readonly term: string;
  /** Someone's name, which is shown apart from our words. */
  readonly name?: string;
  readonly text?: string;
  readonly fingerprint?: string;
  /** A warning is shown at once, and the rest under Details. */
  readonly isWarning?: true;
}

export interface SignerVerdict {
  readonly standing: Standing;
  /** Only for a valid signature: a name that is merely claimed is never the headline. */
  readonly signedBy?: {
    name: string;
    fingerprint: string;
    when: string;
    description?: string | undefined;
  };
  readonly claimsToBe?: string | undefined;
  readonly reason?: string;
  readonly details: Detail[];
  /** What would have to be on the trusted list. */
  readonly toTrust?: Anchor | undefined;
}

/** Any other code means that a check could not be made. */
const STANDINGS: Partial<Record<PicnicErrorCode, Standing>> = {
  ERR_DOCUMENT_CHANGED: 'invalid',
  ERR_BAD_SIGNATURE: 'invalid',
  ERR_CERTIFICATE_REVOKED: 'invalid',
  ERR_CERTIFICATE_EXPIRED: 'invalid',
  ERR_CERTIFICATE_NOT_YET_VALID: 'invalid',
  ERR_NOT_A_CA: 'invalid',
  ERR_NAME_CONSTRAINT: 'invalid',
  ERR_KEY_USAGE: 'invalid',
  ERR_WRONG_SIGNER: 'unknown',
  ERR_UNTRUSTED_CERTIFICATE: 'unknown',
  ERR_NO_CERTIFICATE: 'unknown',
};

const STAMP = 'Time-stamp';

export function describeSigner(
  result: SignerResult,
  claims: SignatureInfo,
  inputs: Inputs,
): SignerVerdict {
  const subject = result.places.map((place) => claims.signers[place].claimedSubject).find(Boolean);
  const claimsToBe = subject && plainName(subject);
  if (result.status === 'rejected') {
    return { ...describeRefused(result.reason, claims, inputs), claimsToBe };
  }
  const given = givenAs('signatures', inputs);
  if (given.length > 0 && !given.some((credential) => namesSigner(credential, result.evidence))) {
    return { standing: 'unknown', claimsToBe, reason: byAnother(given), details: [] };
  }
  const inDoubt = inputs.trusted.find(
    ({ isCrlInDoubt, anchors }) => isCrlInDoubt && isOnPath(anchors[0], result.evidence),
  );
  if (inDoubt) {
    const reason = `Your authority “${inDoubt.name}” may have revoked it. Bring its revocation list (CRL) up to date under Authority.`;
    return { standing: 'unchecked', claimsToBe, reason, details: [] };
  }
  return describeValid(result.value, inputs);
}

/** Whether the file holds the signer's key, or an authority above it. */
export function namesSigner({ anchors }: Credential, evidence: Evidence): boolean {
  return anchors.some((anchor) => isOnPath(anchor, evidence));
}

/** The evidence has the path. This finds the user's entry for one of its keys or certificates. */
function isOnPath(
  { kind, pem, fingerprint: own }: Anchor,
  { publicKey, path = [] }: Evidence,
): boolean {
  const isItsKey = (key: Uint8Array | undefined) => key !== undefined && fingerprint(key) === own;
  return kind === 'root'
    ? path.some((link) => isItsKey(link.publicKey) || certificateToPem(link.der) === pem)
    : isItsKey(publicKey);
}

function byAnother(given: Credential[]): string {
  const hasRoots = given.some(({ anchors }) => anchors.some(({ kind }) => kind === 'root'));
  return hasRoots
    ? `No chain of certificates leads from it to ${namesOf(given)}.`
    : `Made with another key than that in ${namesOf(given)}.`;
}

function describeValid(signer: VerifiedSigner, inputs: Inputs): SignerVerdict {
  const { claimedSigningTime, publicKey, subject, timestamp, description, evidence } = signer;
  const key = anchorOfKey(publicKey);
  const usersName = usersNameFor(key, inputs);
  const files = namesOf(
    givenAs('signatures', inputs).filter((each) => namesSigner(each, evidence)),
  );
  const name = usersName ?? (subject === undefined ? `The holder of ${files}` : plainName(subject));
  const top = evidence.path?.at(-1);
  const root = expectedSigners(inputs).findLast(
    (anchor) => anchor.kind === 'root' && isOnPath(anchor, evidence),
  );
  const isListed =
    usersName !== undefined || (top !== undefined && listedNameOf(top, inputs) !== undefined);
  const ownTime = claimedSigningTime && `${formatTime(claimedSigningTime)}, by the signer's clock`;
  const when = timestamp
    ? `${formatTime(timestamp.time)}, time-stamped`
    : (ownTime ?? 'No time is given');
  return {
    standing: 'valid',
    signedBy: { name, fingerprint: key.fingerprint, when, description },
    toTrust: isListed ? undefined : (root ?? key),
    details: [
      { term: 'Key', text: parameterSetOf(publicKey).name, fingerprint: key.fingerprint },
      ...(usersName ? [] : namesakeOf(name, inputs)),
      ...pathOf(signer, inputs),
      ...(isListed ? [] : [notListed(files, inputs)]),
      { term: 'Revocation', ...revocationOf(evidence, inputs) },
      ...endOf(signer),
      timestamp
        ? {
            term: STAMP,
            name: plainName(timestamp.authority),
            text: formatExactTime(timestamp.time),
          }
        : (uncountedStamp(evidence) ?? { term: STAMP, text: 'None' }),
    ],
  };
}

function describeRefused(refusal: Refusal, claims: SignatureInfo, inputs: Inputs): SignerVerdict {
  const { code, evidence } = refusal;
  const hasExpired = code === 'ERR_CERTIFICATE_EXPIRED';
  const mayHaveBeenGood = hasExpired || code === 'ERR_CERTIFICATE_REVOKED';
  const stamp = mayHaveBeenGood ? uncountedStamp(evidence) : undefined;
  // A signature is stamped so that it outlasts its certificate.
  const standing = hasExpired && stamp ? 'unchecked' : (STANDINGS[code] ?? 'unchecked');
  const key = evidence.publicKey && anchorOfKey(evidence.publicKey);
  const isExpected = givenAs('signatures', inputs).length === 0;
  return {
    standing,
    reason: standing === 'unknown' ? whyUnknown(refusal, claims, inputs) : whyRefused(refusal),
    toTrust: standing === 'unknown' && isExpected ? key : undefined,
    details: [
      ...(key ? [{ term: 'Key', fingerprint: key.fingerprint }] : []),
      ...(stamp ? [{ ...stamp, isWarning: true as const }] : []),
    ],
  };
}

function whyRefused(refusal: Refusal): string {
  const { code, evidence } = refusal;
  const { revokedAt, reason } = evidence.revocation;
  if (code === 'ERR_CERTIFICATE_REVOKED' && revokedAt) {
    return `A certificate was ${describeRevocation(revokedAt, reason)}.`;
  }
  const ended = code === 'ERR_CERTIFICATE_EXPIRED' ? endedIn(evidence) : undefined;
  return ended ? `${ended}.` : reasonFor(refusal);
}

function endedIn({ path = [] }: Evidence): string | undefined {
  const ended = path.find(({ notAfter }) => notAfter < new Date());
  return (
    ended &&
    `The certificate of “${plainName(ended.subject)}” expired on ${formatDate(ended.notAfter)}`
  );
}

function whyUnknown(
  { code, evidence }: Refusal,
  { certificates }: SignatureInfo,
  inputs: Inputs,
): string {
  const given = givenAs('signatures', inputs);
  const roots = expectedSigners(inputs).filter(({ kind }) => kind === 'root');
  const known = evidence.publicKey && usersNameFor(anchorOfKey(evidence.publicKey), inputs);
  const copied = roots.find(({ subject }) => subject === evidence.claimedAnchor);
  if (known && given.length === 0) {
    return `This is the key of “${known}”, with another certificate than the one that you trust.`;
  }
  if (copied?.subject) {
    return (
      `Its certificate claims to be from “${plainName(copied.subject)}”, but another key issued it. ` +
      'It may be from an impostor.'
    );
  }
  if (code === 'ERR_NO_CERTIFICATE' && given.length > 0) {
    return `It carries no certificate, so ${namesOf(given)} cannot vouch for it. Add the signer's .crt or .pub file.`;
  }
  if (given.length > 0) {
    return byAnother(given);
  }
  return certificates.length > 0 && evidence.publicKey
    ? 'Nobody whom you trust vouches for this key. A certificate that links them may be missing.'
    : "It is by nobody on your trusted list. Ask for the signer's public key (.pub).";
}

/** If the user has given one key several names, none is preferred. */
function usersNameFor(anchor: AnchorName, inputs: Inputs): string | undefined {
  const names = new Set(partiesWith(anchor, inputs).map(({ name }) => name));
  return [...names].sort().join(' / ') || undefined;
}

function anchorOf({ der }: { der: Uint8Array }, inputs: Inputs): Anchor | undefined {
  const pem = certificateToPem(der);
  return [...inputs.trusted, ...inputs.credentials]
    .flatMap(({ anchors }) => anchors)
    .find((anchor) => anchor.pem === pem);
}

function listedNameOf(certificate: { der: Uint8Array }, inputs: Inputs): string | undefined {
  const anchor = anchorOf(certificate, inputs);
  return anchor && usersNameFor(anchor, inputs);
}

/** Whoever makes a certificate chooses its name, which may be one from the user's list. */
function namesakeOf(name: string, inputs: Inputs): Detail[] {
  const isAlike = (other: string) => other.localeCompare(name, 'en', { sensitivity: 'base' }) === 0;
  const isTaken = inputs.trusted.some(
    (party) => isAlike(party.name) && party.anchors.some(({ kind }) => kind !== 'root'),
  );
  const text = 'Your trusted list has another key under this name.';
  return isTaken ? [{ term: 'Name', text, isWarning: true }] : [];
}

function pathOf({ evidence, classical }: VerifiedSigner, inputs: Inputs): Detail[] {
  const [own, ...issuers] = evidence.path ?? [];
  const root = issuers.at(-1);
  const details: Detail[] = [];
  if (root) {
    const name = listedNameOf(root, inputs) ?? plainName(root.subject);
    const links = issuers.slice(0, -1).map(({ subject }) => plainName(subject));
    details.push(
      {
        term: 'Certified as',
        name: plainName(own.subject),
        text: `Until ${formatDate(own.notAfter)}`,
      },
      ...(links.length > 0 ? [{ term: 'By way of', name: links.join(', ') }] : []),
      { term: 'Vouched for by', name, fingerprint: (anchorOf(root, inputs) as Anchor).fingerprint },
    );
  } else if (own) {
    const text = "Nobody: this is the signer's own certificate, which you chose to trust.";
    details.push({ term: 'Vouched for by', text });
  }
  if (classical) {
    const text =
      'A link is signed with RSA, ECDSA or Ed25519, which a quantum computer could forge.';
    details.push({ term: 'Chain', text, isWarning: true });
  }
  return details;
}

function notListed(files: string, { isStorageDown }: Inputs): Detail {
  const doubt = isStorageDown ? 'cannot be looked up in' : 'is not on';
  const text = `${files} ${doubt} your trusted list. Anyone could have sent it.`;
  return { term: 'Trust', text, isWarning: true };
}

function revocationOf({ revocation, path = [] }: Evidence, inputs: Inputs): Omit<Detail, 'term'> {
  const { status, asOf, fault } = revocation;
  if (status === 'good') {
    return {
      text: `Checked against revocation lists (CRLs) from ${formatDate(asOf as Date)} or later.`,
    };
  }
  if (fault) {
    return { text: reasonFor(fault), isWarning: true };
  }
  if (inputs.isStorageDown) {
    return { text: 'Your revocation lists (CRLs) cannot be read just now.', isWarning: true };
  }
  if (path.length > 1) {
    return { text: 'You have no revocation list (CRL) from this authority.' };
  }
  return inputs.credentials.some(({ crls }) => crls)
    ? {
        text: 'The revocation list (CRL) that you added does not cover a signer who is trusted directly.',
        isWarning: true,
      }
    : { text: 'You trust this signer directly.' };
}

/** A valid signer's certificate may have ended since. */
function endOf({ evidence, timestamp }: VerifiedSigner): Detail[] {
  const { revokedAt, reason } = evidence.revocation;
  const ended = revokedAt
    ? `A certificate was ${describeRevocation(revokedAt, reason)}`
    : endedIn(evidence);
  const isEarlier = timestamp && (!revokedAt || timestamp.time < revokedAt);
  const why = isEarlier ? 'It was time-stamped before that.' : 'You trust the key itself.';
  return ended ? [{ term: 'Since then', text: `${ended}. ${why}`, isWarning: true }] : [];
}

function uncountedStamp({ timestamps }: Evidence): Detail | undefined {
  const [first] = timestamps;
  if (!first || timestamps.some(({ isTrusted }) => isTrusted)) {
    return undefined;
  }
  const cause = first.fault
    ? 'is damaged, or its service is not trusted'
    : 'needs its service under Trusted';
  return { term: STAMP, text: `It has a time-stamp that does not count: that ${cause}.` };
}
