/** What the verdict says of one signer. */

import { parameterSetOf } from 'picnic-pq';
import { plainName } from '../page/names.ts';
import { count, formatTime } from '../page/text.ts';
import type { Anchor } from '../trust/anchors.ts';
import type { Accepted, Refused } from './check.ts';
import { type Inputs, partiesWith, trustedFor } from './inputs.ts';
import { isAccepted, type Signer, type Standing, standingOf } from './standings.ts';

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

const STAMP = 'Time-stamp';

export function describeSigner(signer: Signer, inputs: Inputs): SignerVerdict {
  const { outcome, listFault } = signer;
  if (!isAccepted(outcome)) {
    return describeRefused(outcome, signer, inputs);
  }
  const { signed, fingerprint } = outcome;
  const { claimedSigningTime, publicKey, timestamp } = signed;
  const name = nameOf(outcome, inputs);
  return {
    standing: 'valid',
    signedBy: { name, fingerprint },
    details: [
      { term: 'Key', text: parameterSetOf(publicKey).name, fingerprint },
      ...namesakeOf(name, outcome, inputs),
      ...groundsFor(outcome, inputs),
      { term: 'Revocation', ...revocationOf(outcome, listFault, inputs) },
      timestamp
        ? { term: STAMP, name: plainName(timestamp.authority), text: formatTime(timestamp.time) }
        : (uncountedStamp(signer, inputs) ?? { term: STAMP, text: 'None' }),
      ...(claimedSigningTime && !timestamp
        ? [{ term: "Time, on the signer's word", text: formatTime(claimedSigningTime) }]
        : []),
    ],
  };
}

function describeRefused(refused: Refused, signer: Signer, inputs: Inputs): SignerVerdict {
  const claim = signer.claims.find(({ claimedSubject }) => claimedSubject)?.claimedSubject;
  const hasExpired = refused.code === 'ERR_CERTIFICATE_EXPIRED';
  const mayHaveBeenGood = hasExpired || refused.code === 'ERR_CERTIFICATE_REVOKED';
  const stamp = mayHaveBeenGood ? uncountedStamp(signer, inputs) : undefined;
  // A signature is stamped so that it outlasts its certificate.
  const standing = hasExpired && stamp ? 'unchecked' : standingOf(refused);
  return {
    standing,
    reason: standing === 'unknown' ? whyUnknown(refused, inputs) : refused.reason,
    details: [
      ...(claim ? [{ term: 'Claims to be', name: plainName(claim) }] : []),
      ...(stamp ? [stamp] : []),
    ],
  };
}

function whyUnknown({ code }: Refused, { key }: Inputs): string {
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
function usersNameFor(anchor: Anchor, inputs: Inputs): string | undefined {
  const names = new Set(partiesWith(anchor, inputs).map(({ name }) => name));
  return [...names].sort().join(' / ') || undefined;
}

function keyOf({ anchor, fingerprint }: Accepted): Anchor {
  return { ...anchor, kind: 'key', fingerprint };
}

function nameOf(accepted: Accepted, inputs: Inputs): string {
  const { subject } = accepted.signed;
  return (
    usersNameFor(keyOf(accepted), inputs) ??
    (subject === undefined ? `the holder of the key in ${inputs.key?.name}` : plainName(subject))
  );
}

/** Whoever makes a certificate chooses its name, which may be one from the user's list. */
function namesakeOf(name: string, accepted: Accepted, inputs: Inputs): Detail[] {
  const isAlike = (other: string) => other.localeCompare(name, 'en', { sensitivity: 'base' }) === 0;
  const isTaken = inputs.trusted.some(
    (party) => isAlike(party.name) && party.anchors.some(({ kind }) => kind !== 'root'),
  );
  const text = 'Your trusted list has another key under this name.';
  return isTaken && !usersNameFor(keyOf(accepted), inputs)
    ? [{ term: 'Name', text, isWarning: true }]
    : [];
}

/** Why the signer is believed. */
function groundsFor({ signed, fingerprint, anchor }: Accepted, inputs: Inputs): Detail[] {
  const known = usersNameFor(anchor, inputs);
  const details: Detail[] = [];
  if (anchor.fingerprint !== fingerprint) {
    const root = known ?? `${plainName(anchor.subject ?? '')}, in ${inputs.key?.name}`;
    details.push(
      { term: 'Certified as', name: plainName(signed.subject ?? '') },
      { term: 'Vouched for by', name: root, fingerprint: anchor.fingerprint },
    );
  } else if (anchor.kind !== 'key') {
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
  if (signed.classical) {
    const text =
      'A link is signed with RSA, ECDSA or Ed25519, which a quantum computer could forge.';
    details.push({ term: 'Chain', text, isWarning: true });
  }
  return details;
}

function revocationOf(
  { anchor, fingerprint, hadLists, signed }: Accepted,
  listFault: string | undefined,
  { extras, isStorageDown }: Inputs,
): Omit<Detail, 'term'> {
  const isDirect = anchor.fingerprint === fingerprint;
  if (hadLists && !isDirect) {
    const finding = signed.timestamp ? 'It was good at the time of the stamp' : 'It is not revoked';
    return { text: `Checked against current lists. ${finding}.` };
  }
  if (listFault) {
    return { text: `Not checked. ${listFault}`, isWarning: true };
  }
  if (isDirect) {
    const unused = extras.filter(({ lists }) => lists.length > 0).length;
    const note = unused > 0 ? ` ${count(unused, 'list')} went unused.` : '';
    return { text: `Not checked: you trust this signer directly.${note}` };
  }
  return isStorageDown
    ? { text: 'Not checked: your lists cannot be read just now.', isWarning: true }
    : { text: 'Not checked: you have no list from this root.' };
}

function uncountedStamp({ claims, outcome }: Signer, inputs: Inputs): Detail | undefined {
  if (!claims.some(({ claimedStampTime }) => claimedStampTime)) {
    return undefined;
  }
  if (trustedFor('time-stamps', inputs).length === 0) {
    return {
      term: STAMP,
      text: 'Not checked: you trust no time-stamp authority.',
      isWarning: true,
    };
  }
  const { stampFault } = outcome;
  return stampFault
    ? { term: STAMP, text: `Not counted. ${stampFault}`, isWarning: true }
    : undefined;
}
