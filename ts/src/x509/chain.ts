/** Finds the best genuine path from a certificate to a trusted root. */

import { checkDate, checkFlag } from '../arguments/checks.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/certificate.ts';
import { attempt } from '../formats/failures.ts';
import { formatName } from '../formats/names/format.ts';
import { parseCertificates } from './certificates.ts';
import { nameOfKey } from './describe.ts';
import { bestFit, refusal, worstOf } from './faults.ts';
import { type Path, pathsByName } from './paths.ts';
import { isAuthority, notAnAuthority, pathFaults } from './rules.ts';
import { SignatureChecks } from './signature-checks.ts';
import type { TrustOptions } from './types.ts';

export interface Policy {
  readonly roots: Certificate[];
  readonly at: Date;
  readonly allowPrehash: boolean;
}

export function readPolicy({ trust, at = new Date(), allowPrehash }: TrustOptions): Policy {
  const roots = parseCertificates(trust, 'trust');
  if (roots.length === 0) {
    throw invalidArgument('trust must hold at least one root certificate.');
  }
  return {
    roots,
    at: new Date(checkDate(at, 'at')),
    allowPrehash: checkFlag(allowPrehash, 'allowPrehash'),
  };
}

export interface Search {
  /** The path starts at one of these. */
  readonly leaves: Certificate[];
  /** These are not trusted, but may link a leaf to a root. */
  readonly others: Certificate[];
  readonly policy: Policy;
  /** For a caller that has checked signatures of its own. */
  readonly checks?: SignatureChecks;
  /** The caller's own rules. They take part in the choice, so no path hides a better one. */
  readonly moreRules?: (path: Path) => PicnicError[];
}

export interface GenuinePath {
  readonly path: Path;
  /** The worst rule that it breaks. The path is valid only if there is none. */
  readonly fault: PicnicError | undefined;
}

/** Throws if no path has genuine signatures, from a root and through CAs alone. */
export function findBestPath(search: Search): GenuinePath {
  const { leaves, others, policy, moreRules } = search;
  const { checks = new SignatureChecks(policy.allowPrehash) } = search;
  const flawed: GenuinePath[] = [];
  // The likeliest path says most about the cause, but a search that was given up proves nothing.
  let failure: PicnicError | undefined;
  for (const path of pathsByName(leaves, policy.roots, others)) {
    const broken = attempt(() => firstBrokenLink(path, checks));
    if (broken instanceof PicnicError) {
      failure = broken.code === 'ERR_PATH_TOO_LONG' ? broken : (failure ?? broken);
    } else if (broken) {
      failure ??= explain(broken);
    } else {
      const fault = worstOf(pathFaults(path, policy.at).concat(moreRules?.(path) ?? []));
      if (!fault) {
        return { path, fault };
      }
      flawed.push({ path, fault });
    }
  }
  const best = bestFit(flawed, ({ fault }) => [fault as PicnicError]);
  if (!best) {
    throw failure;
  }
  return best;
}

interface Link {
  readonly certificate: Certificate;
  readonly issuer: Certificate;
  readonly isRoot: boolean;
  readonly isSigned: boolean;
}

/** From the root down, so that only a key that has been vouched for is ever used. */
function firstBrokenLink(path: Path, checks: SignatureChecks): Link | undefined {
  for (let index = path.length - 1; index > 0; index--) {
    const [certificate, issuer] = path.slice(index - 1) as [Certificate, Certificate];
    const isRoot = index === path.length - 1;
    const isSigned = checks.isSignedBy(certificate.signed, issuer);
    if (!isSigned || !isAuthority(issuer, isRoot)) {
      checks.waste(certificate);
      return { certificate, issuer, isRoot, isSigned };
    }
  }
  return undefined;
}

function explain({ certificate, issuer, isRoot, isSigned }: Link): PicnicError {
  if (isSigned) {
    return notAnAuthority(issuer);
  }
  if (!issuer.key.publicKey) {
    const fault = `would need a signature by an ${nameOfKey(issuer.key)} key, and only Picnic counts`;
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
