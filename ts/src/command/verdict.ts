/** What `verify` says of a valid signature: only what it has checked. */

import type { VerifiedDocument } from '../document/index.ts';
import { fingerprint } from '../index.ts';
import { type Facts, keyFacts, signerFacts, toLines, toText } from './facts.ts';
import { nameOf } from './failure.ts';
import type { Result } from './results.ts';

export interface Verdict {
  readonly signers: VerifiedDocument[];
  readonly revocationChecked?: true | undefined;
  /** How many more the file claims. */
  readonly uncheckedSigners?: number | undefined;
}

export function describeVerdict(file: string, { signers, ...rest }: Verdict): Result {
  const heading = `Valid signature on ${nameOf(file)}`;
  const facts = { ...signerFacts(signers.map(verifiedFacts)), ...rest };
  const remarks = [
    `by ${signers.map(inBrief).join(' and ')}`,
    rest.revocationChecked && 'revocation checked',
    rest.uncheckedSigners && `unchecked signers: ${rest.uncheckedSigners}`,
  ];
  return {
    facts,
    line: [heading, ...remarks.filter(Boolean)].join(', '),
    lines: [heading, ...toLines(facts)],
  };
}

function verifiedFacts(signer: VerifiedDocument): Facts {
  const { subject, publicKey, claimedSigningTime, timestamp, classical } = signer;
  return {
    subject,
    ...keyFacts(publicKey),
    claimedSigningTime,
    timestamp: timestamp && { ...timestamp },
    classical,
  };
}

function inBrief({ subject, publicKey, timestamp, classical }: VerifiedDocument): string {
  const name = subject === undefined ? fingerprint(publicKey) : `"${subject}"`;
  const stamp = timestamp ? ` (stamped ${toText(timestamp.time)})` : '';
  return `${name}${stamp}${classical ? ' (through a classical link)' : ''}`;
}
