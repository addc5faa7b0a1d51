/** Who must have signed, and which of the signers meets each requirement. */

import { type Bytes, latin1 } from '../arguments/bytes.ts';
import { checkList } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, type PicnicError } from '../errors.ts';
import { formatName } from '../formats/names/format.ts';
import { isExpectedName } from '../formats/names/matching.ts';
import { parseName } from '../formats/names/parse.ts';
import { isRefusal, wrongSigner } from '../formats/refusals.ts';
import { fingerprint } from '../operations/picnic.ts';
import { type Findings, refusedFor } from '../x509/evidence.ts';
import { isWorse, worstFirst } from '../x509/faults.ts';
import { bestFirst } from '../x509/path-validation.ts';
import { KeyPool } from '../x509/pools.ts';
import type { Trust } from '../x509/trust-store.ts';
import { type CmsSigner, claimedCertificates } from './cms-signer.ts';
import { MAX_SIGNERS } from './detached-signature.ts';
import { keysNamedBy, type SignerFindings } from './verify-signer.ts';

/** One signer that must be there, and be trusted. Give exactly one of the two. */
export interface RequiredSigner {
  /** The whole subject of its certificate, such as `CN=Alice,O=Example`. */
  subject?: string | undefined;
  /** Its raw key. */
  publicKey?: Bytes | undefined;
}

export interface Requirement {
  /** As in "the key 4a1f…". */
  describe(): string;
  /** Why a signer, whose signature is genuine, is not the one. */
  objectTo(findings: SignerFindings): string | undefined;
  /** Whether a signer claims to be the one. That only tells which refusal to report. */
  isClaimedBy(signer: CmsSigner): boolean;
}

export function requirementsOf(
  expectedSubject: string | undefined,
  required: readonly RequiredSigner[] | undefined,
  trust: Trust,
): Requirement[] {
  if (expectedSubject === undefined) {
    return required === undefined ? [anyTrustedSigner(trust)] : readRequired(required, trust);
  }
  if (required !== undefined) {
    throw invalidArgument('Give the expectedSubject as an item of require, and not beside it.');
  }
  return [signerNamed(expectedSubject, 'expectedSubject', trust)];
}

function anyTrustedSigner({ keys, anchors }: Trust): Requirement {
  return {
    describe: () => 'a trusted signer',
    objectTo: () => undefined,
    isClaimedBy: (signer) =>
      keysNamedBy(signer, keys).length > 0 ||
      (anchors.all.length > 0 && claimedCertificates(signer).length > 0),
  };
}

function signerNamed(subject: unknown, option: string, { anchors }: Trust): Requirement {
  const expected = parseName(subject, option);
  if (anchors.all.length === 0) {
    throw invalidArgument(`${option} needs a trusted certificate: a bare public key has no name.`);
  }
  return {
    describe: () => `the subject "${formatName(expected)}"`,
    objectTo({ path }) {
      if (!path) {
        return 'No trusted certificate gives the signer the expected subject.';
      }
      return isExpectedName(path.target.subject, expected)
        ? undefined
        : `The signer is "${formatName(path.target.subject)}", not the expected subject.`;
    },
    isClaimedBy: (signer) =>
      claimedCertificates(signer).some((each) => isExpectedName(each.subject, expected)),
  };
}

function signerWithKey(publicKey: Bytes): Requirement {
  const expected = new KeyPool([publicKey]);
  return {
    describe: () => `the key ${fingerprint(expected.all[0] as Uint8Array)}`,
    objectTo: (findings) =>
      findings.publicKey && expected.find(findings.publicKey)
        ? undefined
        : 'The signature was made with another key.',
    isClaimedBy: (signer) => keysNamedBy(signer, expected).length > 0,
  };
}

function readRequired(required: readonly RequiredSigner[], trust: Trust): Requirement[] {
  const items = checkList(required, 'require', '{ subject } or { publicKey }').map((item) =>
    checkOptions(item, ['subject', 'publicKey']),
  );
  if (items.length === 0 || items.length > MAX_SIGNERS) {
    throw invalidArgument(`require must hold 1 to ${MAX_SIGNERS} signers.`);
  }
  const keys = items.flatMap(({ publicKey }) => (publicKey === undefined ? [] : [publicKey]));
  if (new KeyPool(keys).size < keys.length) {
    throw invalidArgument('require holds one key twice, which is not two signers.');
  }
  return items.map(({ subject, publicKey }) => {
    if ((subject === undefined) === (publicKey === undefined)) {
      throw invalidArgument('Each item of require needs exactly one of subject and publicKey.');
    }
    return publicKey === undefined
      ? signerNamed(subject, 'A required subject', trust)
      : signerWithKey(publicKey);
  });
}

/** The same findings, with a fault for each trusted signer that is not the one. */
export function heldTo(requirement: Requirement, findings: SignerFindings[]): SignerFindings[] {
  return findings.map((each) => {
    const objection = isByRightParty(each) && requirement.objectTo(each);
    return objection ? withFault(each, wrongSigner(objection)) : each;
  });
}

export function withFault(findings: SignerFindings, fault: PicnicError): SignerFindings {
  return { ...findings, faults: [...findings.faults, fault] };
}

export function isByRightParty({ faults }: SignerFindings): boolean {
  return !faults.some(({ code }) => isWorse(code, 'ERR_DOCUMENT_CHANGED'));
}

/** What to report of a requirement that no signer was assigned to. */
export function whyUnmet(requirement: Requirement, findings: SignerFindings[]): Findings {
  const closest = closestTo(requirement, findings);
  const [worst] = worstFirst(closest.faults);
  if (!worst) {
    const fault =
      'One key meets both this and another requirement, but each needs a key of its own.';
    return withFault(closest, wrongSigner(fault));
  }
  const { size } = new Set(findings.map(({ signer }) => signer));
  if (worst.code !== 'ERR_WRONG_SIGNER' || size === 1 || closest.lacksCosigner) {
    return closest;
  }
  // The evidence of any one of the others would seem to be that of the missing party.
  const subjects = findings.flatMap(({ path }) =>
    path ? [`"${formatName(path.target.subject)}"`] : [],
  );
  const found =
    subjects.length > 0 ? ` Among them are ${[...new Set(subjects)].sort().join(' and ')}.` : '';
  return refusedFor(wrongSigner(`None of the ${size} signers is the expected one.${found}`));
}

function closestTo(requirement: Requirement, findings: SignerFindings[]): SignerFindings {
  const right = findings.filter(isByRightParty);
  const claimants = () =>
    findings.filter(({ signer }) => !isRefusal(signer) && requirement.isClaimedBy(signer));
  const meant = right.length > 0 || findings.length === 1 ? right : claimants();
  return leastWrong(meant.length > 0 ? meant : findings);
}

export function leastWrong(findings: SignerFindings[]): SignerFindings {
  const isUnreadable = ({ signer }: SignerFindings) => Number(isRefusal(signer));
  const sorted = [...findings].sort((a, b) => isUnreadable(a) - isUnreadable(b) || bestFirst(a, b));
  return sorted[0] as SignerFindings;
}

/**
 * Gives each requirement one of its valid candidates, with a key of its own. A key may meet several,
 * so an earlier choice yields where it has another. Those that are left without are undefined.
 */
export function assignSigners(candidates: SignerFindings[][]): (SignerFindings | undefined)[] {
  const chosen: (SignerFindings | undefined)[] = candidates.map(() => undefined);
  const holders = new Map<string, number>();

  function assign(requirement: number, contested: Set<string>): boolean {
    const valid = (candidates[requirement] ?? []).filter(({ faults }) => faults.length === 0);
    for (const candidate of valid.sort(bestFirst)) {
      const key = latin1(candidate.publicKey as Uint8Array);
      const holder = holders.get(key);
      if (!contested.has(key) && (holder === undefined || assign(holder, contested.add(key)))) {
        holders.set(key, requirement);
        chosen[requirement] = candidate;
        return true;
      }
    }
    return false;
  }

  for (const requirement of candidates.keys()) {
    assign(requirement, new Set());
  }
  return chosen;
}
