/** What callers of an authority pass and see. */

import type { FreshBytes } from '../../arguments/bytes.ts';
import type { Encoded } from '../../formats/files/read-items.ts';
import type { RevocationReason } from '../../formats/x509/crl.ts';
import type { GrantOptions, RenewalOptions } from '../certificate-terms.ts';

/**
 * Where a ledger is kept, such as a file or a row of a database. A ledger is a CA's record, as text,
 * of all that it has issued and revoked.
 */
export interface LedgerStore {
  /**
   * Reads the ledger, and stores what `change` makes of it, as one atomic step. It resolves only
   * once that is durable. If `change` rejects, so does it, and nothing is stored. After a conflict
   * it may call `change` again.
   *
   * @param change Takes the stored text, or undefined if there is none yet.
   */
  update(change: (ledger: string | undefined) => Promise<string>): Promise<void>;
}

/**
 * One certificate of a ledger. If it is known only by its serial number, as from a CRL, it has no
 * subject, fingerprint or dates.
 */
export interface LedgerEntry {
  /** The certificate's serial number, in hex. */
  readonly serialNumber: string;
  /** The name that it certifies. */
  readonly subject?: string;
  /**
   * The fingerprint of its key. For a key that is not Picnic's, it is taken over the
   * SubjectPublicKeyInfo.
   */
  readonly fingerprint?: string;
  /** When it becomes valid. */
  readonly notBefore?: Date;
  /** When it expires. */
  readonly notAfter?: Date;
  /** Present if it is revoked or on hold. A hold has the reason `certificateHold`. */
  readonly revocation?: { readonly date: Date; readonly reason?: RevocationReason };
}

/** A certificate that `revoke` was given, or that shares a compromised key with one. */
export interface RevokedEntry extends LedgerEntry {
  /**
   * False if the call changed nothing: the certificate was already revoked, with a date at least as
   * early and a reason at least as grave.
   */
  readonly isChanged: boolean;
  /** The serial numbers of its key's other certificates that are neither revoked nor expired. */
  readonly stillValid: readonly string[];
}

/** What a ledger says. */
export interface LedgerInfo {
  /** The fingerprint of the CA's key. */
  readonly fingerprint: string;
  /**
   * The highest number of a CRL that the CA has made or merged, or undefined if there is none. It
   * is a `bigint` only beyond 2^53.
   */
  readonly crlNumber: number | bigint | undefined;
  /** Every certificate that it knows, in the order in which they were recorded. */
  readonly certificates: LedgerEntry[];
}

/** What `merge` added to the ledger. */
export interface MergeResult {
  /** Whether the ledger lacked anything, even just a later CRL's number. */
  readonly wasBehind: boolean;
  /** How many certificates are new to it. */
  readonly certificates: number;
  /** How many revocations and holds are new, or stricter. */
  readonly revocations: number;
  /** How many of its holds were lifted. */
  readonly releases: number;
}

/**
 * A certificate authority with a ledger. Each call is recorded before it resolves. Any can reject
 * with the errors of `openAuthority`, and with those of the store.
 */
export interface Authority {
  /**
   * Certifies a CSR as `issueCertificate` does, and records the certificate. Without `days` or `hours`,
   * the certificate ends no later than the CA's own.
   *
   * @param request A CSR, as PEM or DER.
   * @param terms Those of `issueCertificate`.
   * @returns The certificate, in DER.
   * @throws `ERR_CERTIFICATE_REVOKED` if a certificate of that key was revoked for a compromise.
   * @throws `ERR_LEDGER_FULL` at 200,000 certificates, or 160 MiB of them.
   * @throws Any code of `issueCertificate`.
   */
  issue(request: Encoded, terms?: GrantOptions): Promise<FreshBytes>;
  /**
   * Issues a new certificate with the same key, subject, extensions and lifetime. The old one stays
   * valid.
   *
   * @param certificate One that this CA issued, as PEM or DER, or its serial number in hex.
   * @param terms Those that are to differ from the old certificate's.
   * @returns The new certificate, in DER.
   * @throws `ERR_CERTIFICATE_REVOKED` if it is revoked or on hold, or its key is compromised.
   * @throws `ERR_INVALID_ARGUMENT` if it is another CA's, or its serial number is not in the ledger.
   * @throws `ERR_LEDGER_FULL`, or a code of `issueCertificate` if the CA may not sign it now.
   */
  renew(certificate: Encoded, terms?: RenewalOptions): Promise<FreshBytes>;
  /**
   * Revokes certificates, all or none. A compromise revokes every certificate of that key. Verifiers
   * learn of it from the next CRL.
   *
   * @param certificates One or several, each as PEM or DER, or as its serial number in hex.
   * @param details The `reason`, and the `date`, which is now by default.
   * @throws `ERR_INVALID_ARGUMENT` if one is another CA's, or the CRL would have over 250,000 entries or 12 MB.
   * @throws `ERR_INVALID_FORMAT` if a file is damaged, or leaves unclear which certificate is meant.
   */
  revoke(
    certificates: Encoded | readonly Encoded[],
    details?: { reason?: RevocationReason | undefined; date?: Date | undefined },
  ): Promise<RevokedEntry[]>;
  /**
   * Lifts a `certificateHold`, from the next CRL on. To do so again changes nothing.
   *
   * @param certificate As PEM or DER, or its serial number in hex.
   * @throws `ERR_CERTIFICATE_REVOKED` if it is revoked for another reason, which cannot be undone.
   * @throws `ERR_INVALID_ARGUMENT` if it was never on hold.
   */
  release(certificate: Encoded): Promise<LedgerEntry>;
  /**
   * Makes the next CRL, with every revocation and hold of the ledger.
   *
   * @param options `days` is how long it is current: by default as long as the last, or else 30.
   *   `isFirst` says that the CA has never made one.
   * @returns The CRL, in DER.
   * @throws `ERR_UNKNOWN_HISTORY` if the ledger has neither made nor merged a CRL, without `isFirst`.
   * @throws `ERR_INVALID_ARGUMENT` if it has, with `isFirst`.
   * @throws `ERR_KEY_USAGE` if the CA may not sign CRLs.
   */
  crl(options?: { days?: number | undefined; isFirst?: boolean | undefined }): Promise<FreshBytes>;
  /**
   * Every certificate that the ledger knows, in the order in which they were recorded.
   *
   * @throws `ERR_INVALID_FORMAT` if the ledger is damaged.
   */
  list(): Promise<LedgerEntry[]>;
  /**
   * Adds to the ledger what a CRL or a certificate of this CA says, or another copy of its ledger.
   * Nothing is lost.
   *
   * @param other PEM or DER, or a ledger's text. A ledger is not signed, so give only your own.
   * @throws `ERR_BAD_SIGNATURE` if the CRL is not this CA's, or `ERR_WRONG_LEDGER` if the ledger is not.
   * @throws `ERR_INVALID_ARGUMENT` if the certificate is another CA's.
   * @throws `ERR_INVALID_FORMAT` if it is damaged, or `ERR_CRITICAL_EXTENSION` if the CRL covers
   *   only some of the CA's certificates.
   */
  merge(other: Encoded): Promise<MergeResult>;
  /**
   * Waits for the calls that are under way, and wipes its copy of the secret key. Later calls are
   * refused.
   */
  close(): Promise<void>;
}
