/** A certification path, and what its validation starts from (RFC 5280, section 6.1.1). */

import type { Certificate } from '../formats/x509/certificate.ts';
import type { Crl } from '../formats/x509/crl.ts';
import type { CertificatePool } from './pools.ts';
import type { SignaturePolicy } from './signature-checks.ts';

/** A certificate, and the one whose key is to have signed it. */
export interface Link {
  readonly certificate: Certificate;
  readonly issuer: Certificate;
}

export class Path {
  /** From the target to the trust anchor. A pinned certificate is both. */
  constructor(readonly certificates: readonly [Certificate, ...Certificate[]]) {}

  get target(): Certificate {
    return this.certificates[0];
  }

  get anchor(): Certificate {
    return this.certificates.at(-1) as Certificate;
  }

  /** From the anchor down, as the RFC processes them. */
  get links(): Link[] {
    return this.certificates
      .slice(1)
      .map((issuer, below) => ({ certificate: this.certificates[below] as Certificate, issuer }))
      .reverse();
  }

  /** Whether a link is signed with a key that a quantum computer could break. */
  get isClassical(): boolean {
    return this.certificates.slice(1).some(({ key }) => !key.publicKey);
  }
}

export interface HeldCrl extends Crl {
  /**
   * The verifier `supplied` it as a CRL, or `bundled` it with certificates, which asks for no check.
   * One that is `embedded` in what is being verified comes from a stranger.
   */
  readonly origin: 'supplied' | 'bundled' | 'embedded';
}

/**
 * Which certificates must be shown good by a CRL. A revocation counts under each of these.
 *
 * - `all`: every one below the trust anchor.
 * - `below a supplied CRL`: those from the highest CA whose CRL was supplied, downwards.
 * - `with a supplied CRL`: those whose own issuer's CRL was supplied.
 */
export type CrlPolicy = 'all' | 'below a supplied CRL' | 'with a supplied CRL';

export interface PathInputs extends SignaturePolicy {
  readonly anchors: CertificatePool;
  /** These are not trusted, but may link a target to an anchor. */
  readonly intermediates: readonly CertificatePool[];
  readonly crls: readonly HeldCrl[];
  readonly crlPolicy: CrlPolicy;
  /** When CRLs must be current. */
  readonly at: Date;
  /** The time of the signer's trusted time-stamp token. Certificates are then judged at this time. */
  readonly provenTime?: Date | undefined;
  /** Whether CRLs made since then stand in for current ones. */
  readonly isRevocationAtProvenTime?: boolean;
}
