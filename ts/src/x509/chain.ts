/** Finds a valid path from a certificate to a trusted root. */

import { checkDate, checkFlag } from '../arguments/checks.ts';
import { invalidArgument, type PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/der.ts';
import { isSignedBy } from '../formats/signature.ts';
import { type Certificate, parseCertificates } from './certificate.ts';
import { checkPath, refusal } from './rules.ts';
import type { TrustOptions } from './types.ts';

/** Certificates that all bear one name could otherwise be chained in countless ways. */
const MAX_SIGNATURE_CHECKS = 64;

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
  return { roots, at: checkDate(at, 'at'), allowPrehash: checkFlag(allowPrehash, 'allowPrehash') };
}

/** The path starts at one of `leaves`. `others` are not trusted, but may link it to a root. */
export function findValidPath(
  leaves: Certificate[],
  others: Certificate[],
  policy: Policy,
): Certificate[] {
  const search = new PathSearch(others, policy);
  for (const leaf of leaves) {
    const path = search.complete([leaf]);
    if (path) {
      return path;
    }
  }
  throw search.failure;
}

const isSame = (a: Certificate, b: Certificate): boolean => equalBytes(a.info.der, b.info.der);

class PathSearch {
  readonly #policy: Policy;
  readonly #issuers: Certificate[];
  #signatureChecks = 0;
  #brokenRule: unknown;
  #deadEnd: unknown;

  constructor(others: Certificate[], policy: Policy) {
    this.#policy = policy;
    this.#issuers = [...policy.roots, ...others];
  }

  /** A path that reached a root says more about the cause than one that did not. */
  get failure(): unknown {
    return this.#brokenRule ?? this.#deadEnd;
  }

  complete(path: Certificate[]): Certificate[] | undefined {
    const last = path.at(-1) as Certificate;
    if (this.#policy.roots.some((root) => isSame(root, last))) {
      return this.#obeysRules(path) ? path : undefined;
    }
    const named = this.#issuers.filter(({ canonicalSubject }) => {
      return canonicalSubject === last.canonicalIssuer;
    });
    for (const issuer of named) {
      const isLink = !path.some((each) => isSame(each, issuer)) && this.#signs(issuer, last);
      const completed = isLink ? this.complete([...path, issuer]) : undefined;
      if (completed) {
        return completed;
      }
    }
    this.#deadEnd ??= this.#untrusted(last);
    return undefined;
  }

  #obeysRules(path: Certificate[]): boolean {
    try {
      checkPath(path, this.#policy.at);
      return true;
    } catch (error) {
      this.#brokenRule ??= error;
      return false;
    }
  }

  #signs({ info, keyIdentifier }: Certificate, certificate: Certificate): boolean {
    if (++this.#signatureChecks > MAX_SIGNATURE_CHECKS) {
      const fault = `leads to no root within ${MAX_SIGNATURE_CHECKS} signatures`;
      throw refusal('ERR_PATH_TOO_LONG', certificate, fault);
    }
    try {
      if (!info.publicKey) {
        const fault = `would need a signature by an ${info.keyAlgorithm} key, and only Picnic counts`;
        throw refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
      }
      if (isSignedBy(certificate.signed, info.publicKey, this.#policy.allowPrehash)) {
        return true;
      }
      const { issuerKeyIdentifier } = certificate;
      if (issuerKeyIdentifier && equalBytes(issuerKeyIdentifier, keyIdentifier)) {
        throw refusal('ERR_BAD_SIGNATURE', certificate, 'was changed after it was signed');
      }
    } catch (error) {
      this.#deadEnd ??= error;
    }
    return false;
  }

  #untrusted(certificate: Certificate): PicnicError {
    const { canonicalIssuer, info } = certificate;
    const fault = this.#policy.roots.some((root) => root.canonicalSubject === canonicalIssuer)
      ? `was not signed by the trusted root named "${info.issuer}", but by another key`
      : `was issued by "${info.issuer}", which leads to no trusted root`;
    return refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
  }
}
