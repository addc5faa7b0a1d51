/** Finds the best genuine path from a certificate to a trusted root. */

import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/certificate.ts';
import { asRefusal, isRefusal } from '../formats/failures.ts';
import { formatName } from '../formats/names/format.ts';
import { nameOfKey } from './describe.ts';
import { bestFit, refusal, worstOf } from './faults.ts';
import { type Path, pathsByName } from './paths.ts';
import type { Policy } from './policy.ts';
import { revocationFaults } from './revocation.ts';
import { isAuthority, notAnAuthority, pathFaults } from './rules.ts';
import { SignatureChecks } from './signature-checks.ts';

export interface Search {
  /** The path starts at one of these. */
  readonly leaves: Certificate[];
  /** These are not trusted, but may link a leaf to a root. */
  readonly others: Certificate[];
  readonly policy: Policy;
  /** Rejects a leaf that did not sign what the caller holds. It sees only those with a path. */
  readonly checkLeaf?: (leaf: Certificate, checks: SignatureChecks) => Promise<void>;
  /** The caller's own rules. They take part in the choice, so no path hides a better one. */
  readonly moreRules?: (path: Path) => PicnicError[];
}

export interface GenuinePath {
  readonly path: Path;
  /** The worst rule that it breaks. The path is valid only if there is none. */
  readonly fault: PicnicError | undefined;
}

/** Rejects if no path has genuine signatures, from a root and through CAs alone. */
export async function findBestPath(search: Search): Promise<GenuinePath> {
  const { leaves, others, policy, checkLeaf, moreRules } = search;
  const checks = new SignatureChecks(policy);
  const paths = pathsByName(leaves, policy.roots, others);
  if (policy.allowClassical) {
    paths.sort((a, b) => Number(isClassical(a)) - Number(isClassical(b)));
  }
  const flawed: GenuinePath[] = [];
  // The likeliest path says most about the cause, but a search that was given up proves nothing.
  let linkFailure: PicnicError | undefined;
  let leafFailure: PicnicError | undefined;
  for (const path of paths) {
    const broken = await firstBrokenLink(path, checks).catch(asRefusal);
    if (isRefusal(broken)) {
      linkFailure = broken.code === 'ERR_PATH_TOO_LONG' ? broken : (linkFailure ?? broken);
      continue;
    }
    if (broken) {
      linkFailure ??= explain(broken, policy);
      continue;
    }
    const unfit = await checkLeaf?.(path[0] as Certificate, checks).catch(asRefusal);
    if (unfit) {
      leafFailure ??= unfit;
      continue;
    }
    const fault = worstOf([
      ...pathFaults(path, policy.provenTime ?? policy.at),
      ...(moreRules?.(path) ?? []),
      ...(await revocationFaults(path, policy, checks)),
    ]);
    if (!fault) {
      return { path, fault };
    }
    flawed.push({ path, fault });
  }
  const best = bestFit(flawed, ({ fault }) => [fault as PicnicError]);
  if (!best) {
    throw leafFailure ?? linkFailure;
  }
  return best;
}

/** Whether a link is signed with a key that a quantum computer could break. */
export function isClassical(path: Path): boolean {
  return path.slice(1).some(({ key }) => !key.publicKey);
}

interface Link {
  readonly certificate: Certificate;
  readonly issuer: Certificate;
  readonly isRoot: boolean;
  readonly isSigned: boolean;
}

/** From the root down, so that only a key that has been vouched for is ever used. */
async function firstBrokenLink(path: Path, checks: SignatureChecks): Promise<Link | undefined> {
  for (let index = path.length - 1; index > 0; index--) {
    const [certificate, issuer] = path.slice(index - 1) as [Certificate, Certificate];
    const isRoot = index === path.length - 1;
    const isSigned = await checks.isSignedBy(certificate.signed, issuer);
    if (!isSigned || !isAuthority(issuer, isRoot)) {
      checks.waste(certificate);
      return { certificate, issuer, isRoot, isSigned };
    }
  }
  return undefined;
}

function explain(link: Link, { allowClassical }: Policy): PicnicError {
  const { certificate, issuer, isRoot, isSigned } = link;
  if (isSigned) {
    return notAnAuthority(issuer);
  }
  if (!issuer.key.publicKey && !allowClassical) {
    const fault =
      `would need a signature by an ${nameOfKey(issuer.key)} key, and only Picnic counts ` +
      'unless classical links are allowed';
    return refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
  }
  const { issuerKeyIdentifier } = certificate.extensions;
  if (issuerKeyIdentifier && equalBytes(issuerKeyIdentifier, ownKeyIdentifier(issuer))) {
    return refusal('ERR_BAD_SIGNATURE', certificate, 'was changed after it was signed');
  }
  const role = isRoot ? 'trusted root' : 'CA';
  const fault = `was not signed by the ${role} named "${formatName(issuer.subject)}", but by another key`;
  return refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
}
