/** Shows the library's evidence. Every verdict, valid or not, says whether revocation was checked. */

import type { Evidence, Refusal, VerifiedSigner } from '../../document/index.ts';
import { fingerprint } from '../../index.ts';
import type { FileReport } from '../each-file.ts';
import { blamed, Failure, NOT_VALID, nameOf, withFlagNames } from '../failure.ts';
import {
  type Fields,
  keyFields,
  signerFields,
  subjectAndKeyFields,
  toLines,
  toText,
} from '../fields.ts';

/** That of a raw signature, or of a file that could not be read as a signature. */
export const NO_EVIDENCE: Evidence = {
  revocation: { status: 'not checked' },
  timestamps: [],
  faults: [],
};

export interface Verdict {
  readonly signers: VerifiedSigner[];
  readonly uncheckedSigners?: number | undefined;
}

export function describeVerdict(file: string, { signers, uncheckedSigners }: Verdict): FileReport {
  const heading = `Valid signature on ${nameOf(file)}`;
  const revocationChecked = signers.every(({ evidence }) => isChecked(evidence));
  const fields = {
    ...signerFields(signers.map(verifiedFields)),
    revocationChecked,
    uncheckedSigners,
  };
  const remarks = [
    `by ${signers.map(inBrief).join(' and ')}`,
    revocationChecked ? 'revocation checked' : 'revocation not checked',
    uncheckedSigners && `unchecked signers: ${uncheckedSigners}`,
  ];
  return {
    fields,
    line: [heading, ...remarks.filter(Boolean)].join(', '),
    lines: [heading, ...toLines(fields)],
  };
}

/**
 * Runs the check of the file at `path`. Whatever is wrong with that file, even that it does not
 * parse, it is "not valid". `requiredFlags` are those of the signers that were asked for.
 */
export async function reachingVerdict<Valid>(
  path: string,
  check: () => Promise<Valid> | Valid,
  requiredFlags: string[] = [],
): Promise<Valid> {
  try {
    return await check();
  } catch (error) {
    const failure = blamed(error, path, NOT_VALID);
    if (!(failure instanceof Failure) || failure.status !== NOT_VALID) {
      throw failure;
    }
    const { evidence = NO_EVIDENCE, requirement = 0 } = error as Partial<Refusal>;
    const [worst, ...others] = evidence.faults.map(({ message }) => withFlagNames(message));
    const whose = requiredFlags.length > 1 ? `For ${requiredFlags[requirement]}: ` : '';
    const message = worst ? `${nameOf(path)}: ${whose}${worst}` : failure.message;
    throw new Failure(failure.code, message, NOT_VALID, {
      fields: refusedFields(evidence),
      remarks: [
        ...others.map((other) => `Also: ${other}`),
        isChecked(evidence) ? 'Revocation was checked.' : 'Revocation was not checked.',
      ],
    });
  }
}

export function isChecked({ revocation }: Evidence): boolean {
  return revocation.status === 'good' || revocation.status === 'revoked';
}

/** Undefined if there is nothing to add to "not checked". */
export function revocationFields({ revocation }: Evidence): Fields | undefined {
  const { fault, ...fields } = revocation;
  const isSilent = fields.status === 'not checked' && !fields.revokedAt;
  return isSilent ? undefined : { ...fields, cause: fault?.message };
}

function verifiedFields(signer: VerifiedSigner): Fields {
  const { subject, publicKey, claimedSigningTime, timestamp, classical, evidence } = signer;
  return {
    subject,
    ...keyFields(publicKey),
    cosigner: signer.cosigner?.algorithm.name,
    description: signer.description,
    claimedSigningTime,
    timestamp: timestamp && { ...timestamp },
    classical,
    ...evidenceFields(evidence),
  };
}

function refusedFields(evidence: Evidence): Fields {
  const faults = evidence.faults.map(({ code, message }) => ({
    code,
    message: withFlagNames(message),
  }));
  return {
    ...evidenceFields(evidence),
    revocationChecked: isChecked(evidence),
    faults: faults.length > 0 ? faults : undefined,
  };
}

function evidenceFields(evidence: Evidence): Fields {
  const { path = [], timestamps } = evidence;
  const anchor = path.at(-1);
  const intermediates = path.slice(1, -1).map(({ subject }) => ({ subject }));
  const untrusted = timestamps
    .filter(({ isTrusted }) => !isTrusted)
    .map(({ time, authority, fault }) => ({
      claimedTime: time,
      claimedAuthority: authority,
      cause: fault?.message ?? 'It is checked only with --tsa-trust.',
    }));
  return {
    intermediates: intermediates.length > 0 ? intermediates : undefined,
    trustAnchor: anchor && subjectAndKeyFields(anchor),
    untrustedTimestamps: untrusted.length > 0 ? untrusted : undefined,
    revocation: revocationFields(evidence),
  };
}

function inBrief(signer: VerifiedSigner): string {
  const { subject, publicKey, timestamp, classical, cosigner, description, evidence } = signer;
  const { revokedAt } = evidence.revocation;
  const notes = [
    cosigner && `(cosigned with ${cosigner.algorithm.name})`,
    description && `(described as ${JSON.stringify(description)})`,
    timestamp && `(time-stamped ${toText(timestamp.time)})`,
    revokedAt && `(revoked ${toText(revokedAt)})`,
    classical && '(through a classical link)',
  ];
  const name = subject === undefined ? fingerprint(publicKey) : `"${subject}"`;
  return [name, ...notes.filter(Boolean)].join(' ');
}
