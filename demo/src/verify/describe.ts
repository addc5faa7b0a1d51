/** What the verdict says of one signer. */

import { fingerprint, type PicnicErrorCode, parameterSetOf } from 'picnic-pq';
import type {
  Evidence,
  Refusal,
  SignerClaims,
  SignerResult,
  VerifiedSigner,
} from 'picnic-pq/document';
import { certificateToPem } from 'picnic-pq/x509';
import { plainName } from '../page/names.ts';
import { reasonFor } from '../page/reasons.ts';
import { count, formatTime } from '../page/text.ts';
import type { Anchor } from '../trust/anchors.ts';
import { type AnchorName, anchorsInUse, type Inputs, partiesWith } from './inputs.ts';

/** Only `invalid` speaks against a signature. `unknown` is by nobody that was asked about. */
export type Standing = 'valid' | 'invalid' | 'unchecked' | 'unknown';

export interface Detail {
  readonly term: string;
  /** Someone's name, which is shown apart from our words. */
  readonly name?: string;
  readonly text?: string;
  readonly fingerprint?: string;
  readonly isWarning?: true;
}

export interface SignerVerdict {
  readonly standing: Standing;
  /** Only for a valid signature: a name that is merely claimed is never the headline. */
  readonly signedBy?: { name: string; fingerprint: string };
  readonly reason?: string;
  readonly details: Detail[];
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
  claims: SignerClaims[],
  inputs: Inputs,
): SignerVerdict {
  return result.status === 'fulfilled'
    ? describeValid(result.value, inputs)
    : describeRefused(
        result.reason,
        result.places.map((place) => claims[place]),
        inputs,
      );
}

function describeValid(signer: VerifiedSigner, inputs: Inputs): SignerVerdict {
  const { claimedSigningTime, publicKey, subject, timestamp, evidence } = signer;
  const key = { kind: 'key', fingerprint: fingerprint(publicKey) } as const;
  const usersName = usersNameFor(key, inputs);
  const name =
    usersName ??
    (subject === undefined ? `the holder of the key in ${inputs.key?.name}` : plainName(subject));
  return {
    standing: 'valid',
    signedBy: { name, fingerprint: key.fingerprint },
    details: [
      { term: 'Key', text: parameterSetOf(publicKey).name, fingerprint: key.fingerprint },
      ...(usersName ? [] : namesakeOf(name, inputs)),
      ...groundsFor(signer, anchorOf(evidence, inputs) ?? key, inputs),
      { term: 'Revocation', ...revocationOf(evidence, inputs) },
      timestamp
        ? { term: STAMP, name: plainName(timestamp.authority), text: formatTime(timestamp.time) }
        : (uncountedStamp(evidence) ?? { term: STAMP, text: 'None' }),
      ...(claimedSigningTime && !timestamp
        ? [{ term: "Time, on the signer's word", text: formatTime(claimedSigningTime) }]
        : []),
    ],
  };
}

function describeRefused(refusal: Refusal, claims: SignerClaims[], inputs: Inputs): SignerVerdict {
  const { code, evidence } = refusal;
  const claim = claims.find(({ claimedSubject }) => claimedSubject)?.claimedSubject;
  const hasExpired = code === 'ERR_CERTIFICATE_EXPIRED';
  const mayHaveBeenGood = hasExpired || code === 'ERR_CERTIFICATE_REVOKED';
  const stamp = mayHaveBeenGood ? uncountedStamp(evidence) : undefined;
  // A signature is stamped so that it outlasts its certificate.
  const standing = hasExpired && stamp ? 'unchecked' : (STANDINGS[code] ?? 'unchecked');
  return {
    standing,
    reason: standing === 'unknown' ? whyUnknown(refusal, inputs) : reasonFor(refusal),
    details: [
      ...(claim ? [{ term: 'Claims to be', name: plainName(claim) }] : []),
      ...(stamp ? [stamp] : []),
    ],
  };
}

function whyUnknown({ code }: Refusal, { key }: Inputs): string {
  if (!key) {
    return 'It is by nobody on your trusted list, or a certificate that links them is missing.';
  }
  if (code === 'ERR_NO_CERTIFICATE') {
    return (
      `It does not carry its signer's certificate, so “${key.name}” cannot vouch for it. ` +
      "Add that certificate, or use the signer's public key."
    );
  }
  return code === 'ERR_WRONG_SIGNER'
    ? `It was made with another key than that in “${key.name}”, which is still in use.`
    : `No chain of certificates leads from it to “${key.name}”, which is still in use.`;
}

/** If the user has given one key several names, none is preferred. */
function usersNameFor(anchor: AnchorName, inputs: Inputs): string | undefined {
  const names = new Set(partiesWith(anchor, inputs).map(({ name }) => name));
  return [...names].sort().join(' / ') || undefined;
}

/** Undefined for a key that is trusted by itself. */
function anchorOf({ path }: Evidence, inputs: Inputs): Anchor | undefined {
  const pem = path && certificateToPem(path[path.length - 1].der);
  return anchorsInUse(inputs).find((anchor) => anchor.pem === pem);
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

/** Why the signer is believed. */
function groundsFor(
  { evidence, classical }: VerifiedSigner,
  anchor: AnchorName,
  inputs: Inputs,
): Detail[] {
  const known = usersNameFor(anchor, inputs);
  const [own, ...issuers] = evidence.path ?? [];
  const root = issuers.at(-1);
  const details: Detail[] = [];
  if (root) {
    const name = known ?? `${plainName(root.subject)}, in ${inputs.key?.name}`;
    details.push(
      { term: 'Certified as', name: plainName(own.subject) },
      { term: 'Vouched for by', name, fingerprint: anchor.fingerprint },
    );
  } else if (own) {
    const text = "Nobody: this is the signer's own certificate, which you chose to trust.";
    details.push({ term: 'Vouched for by', text });
  }
  if (!known) {
    const doubt = inputs.isStorageDown ? 'cannot be looked up in' : 'is not on';
    const text =
      `“${inputs.key?.name}” ${doubt} your trusted list. Compare its fingerprint with one ` +
      'that its owner gave you by another route.';
    details.push({ term: 'Trust', text, isWarning: true });
  }
  if (classical) {
    const text =
      'A link is signed with RSA, ECDSA or Ed25519, which a quantum computer could forge.';
    details.push({ term: 'Chain', text, isWarning: true });
  }
  return details;
}

function revocationOf(
  { revocation, path = [] }: Evidence,
  { extras, isStorageDown }: Inputs,
): Omit<Detail, 'term'> {
  const { status, revokedAt, fault } = revocation;
  const revoked = revokedAt ? ` A certificate was revoked on ${formatTime(revokedAt)}.` : '';
  if (status === 'good') {
    const finding = revokedAt ? 'It was good at the time of the stamp' : 'It is not revoked';
    return { text: `Checked against current lists. ${finding}.${revoked}` };
  }
  if (fault) {
    return { text: `Not checked. ${reasonFor(fault)}${revoked}`, isWarning: true };
  }
  if (path.length < 2) {
    const unused = extras.filter(({ lists }) => lists.length > 0).length;
    const note = revoked || (unused > 0 ? ` ${count(unused, 'list')} went unused.` : '');
    const text = `Not checked: you trust this signer directly.${note}`;
    return revokedAt ? { text, isWarning: true } : { text };
  }
  return isStorageDown
    ? { text: 'Not checked: your lists cannot be read just now.', isWarning: true }
    : { text: 'Not checked: you have no list from this root.' };
}

function uncountedStamp({ timestamps }: Evidence): Detail | undefined {
  const [first] = timestamps;
  if (!first || timestamps.some(({ isTrusted }) => isTrusted)) {
    return undefined;
  }
  const text = first.fault
    ? `Not counted. ${reasonFor(first.fault)}`
    : 'Not checked: you trust no time-stamp authority.';
  return { term: STAMP, text, isWarning: true };
}
