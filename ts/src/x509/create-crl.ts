/** Making, extending and renewing a CRL, with no record but the last one. */

import { type FreshBytes, latin1 } from '../arguments/bytes.ts';
import { checkList } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/keys/signing-key.ts';
import { type Certificate, parseCertificates } from '../formats/x509/certificate.ts';
import {
  type CrlEntry,
  MAX_ENTRIES,
  type NewCrlEntry,
  parseCrl,
  type RevocationReason,
  writeEntry,
} from '../formats/x509/crl.ts';
import { lengthOf, toTime } from './certificate-terms.ts';
import { crlIssuerFaults } from './path-rules.ts';
import { checkReason, revokedAgain } from './revocation-reasons.ts';
import { issuerFor } from './sign-certificate.ts';
import {
  entriesOfOwn,
  issuedCertificateIn,
  lifetimeOf,
  parseSerialNumber,
  signCrl,
} from './sign-crl.ts';

/** A certificate to revoke. Give exactly one of `certificate` and `serialNumber`. */
export interface Revocation {
  /** The certificate, as PEM or DER. The CRL's issuer must have signed it. */
  certificate?: Encoded | undefined;
  /**
   * Its serial number, in up to 128 hex digits. It may have colons, or start with `0x` or
   * `serial=`.
   */
  serialNumber?: string | undefined;
  /** When it was revoked. The default is now. */
  date?: Date | undefined;
  /**
   * Why it is revoked. With no reason, `unspecified` or a compromise, even signatures that were
   * time-stamped earlier are refused. `removeFromCRL` is not allowed.
   */
  reason?: RevocationReason | undefined;
}

/** The CA's certificate and key, and what its CRL says. */
export interface CrlOptions extends SigningKeyOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
  /**
   * The certificates to add to the CRL. By default there are none. A CRL holds at most 250,000
   * entries.
   */
  revoked?: readonly Revocation[] | undefined;
  /**
   * This issuer's last CRL. The new one keeps its entries, and has the next number. Without it, the
   * number is 1.
   */
  previous?: Encoded | undefined;
  /**
   * For how many whole days the CRL is current. The default is as long as `previous` was, or else
   * 30.
   */
  days?: number | undefined;
}

/**
 * Makes a certificate revocation list (CRL). Pass the last one as `previous`, or every earlier
 * revocation is left out. `openAuthority` keeps a ledger instead, and so cannot lose one.
 *
 * @param options The `issuer`, its `secretKey` or `signer`, and optionally `revoked`, `previous`
 *   and `days`.
 * @returns The CRL, in DER.
 * @throws `ERR_BAD_SIGNATURE` if `previous` is not this issuer's genuine CRL, or a `signer`'s
 *   signature does not match its key.
 * @throws `ERR_INVALID_KEY` if the key is malformed, or is not the issuer's.
 * @throws `ERR_NOT_A_CA` or `ERR_KEY_USAGE` if the issuer may not sign CRLs.
 * @throws `ERR_INVALID_FORMAT` if a certificate or `previous` is damaged.
 * @throws `ERR_CRITICAL_EXTENSION` if `previous` covers only some of the issuer's certificates, or
 *   has an unknown critical extension.
 * @throws `ERR_INVALID_ARGUMENT` for a certificate that this issuer did not sign, a CRL of over
 *   250,000 entries or 12 MB, or a bad option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createCrl, createSelfSigned, readCrl } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const revoked = [{ serialNumber: '4a1f', reason: 'keyCompromise' }];
 *
 * const previous = await createCrl({ issuer, secretKey, revoked });
 * readCrl(await createCrl({ issuer, secretKey, previous })).number; // => 2
 * ```
 */
export async function createCrl(options: CrlOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, [
    'issuer',
    'secretKey',
    'signer',
    'revoked',
    'previous',
    'days',
  ]);
  const { revoked = [] } = checked;
  const length = lengthOf(checked);
  const issuersFile = parseCertificates([checked.issuer], 'issuer');
  const previous = checked.previous === undefined ? undefined : parseCrl(checked.previous);
  const revocations = checkList(revoked, 'revoked', 'objects');
  if (revocations.length > MAX_ENTRIES) {
    throw invalidArgument(`A CRL holds at most ${MAX_ENTRIES} entries.`);
  }
  return withSigningKey(checked, (key) => {
    const issuer = issuerFor(key, issuersFile, crlIssuerFaults);
    const now = new Date();
    const entries = merge(
      previous ? entriesOfOwn(previous, issuer) : [],
      revocations.map((revocation) => toEntry(revocation, issuer, now)),
    );
    const number = (previous?.number ?? 0n) + 1n;
    return signCrl({ number, milliseconds: length ?? lifetimeOf(previous), entries }, issuer, key);
  });
}

function toEntry(revocation: Revocation, issuer: Certificate, now: Date): NewCrlEntry {
  const checked = checkOptions(revocation, ['certificate', 'serialNumber', 'date', 'reason']);
  const { certificate, serialNumber, date = now, reason } = checked;
  if ((certificate === undefined) === (serialNumber === undefined)) {
    throw invalidArgument(
      'Each item of revoked needs exactly one of certificate and serialNumber.',
    );
  }
  return {
    // A false pre-hash signature could at most get a certificate revoked.
    serialNumber:
      certificate === undefined
        ? parseSerialNumber(serialNumber)
        : issuedCertificateIn(certificate, issuer, { allowPrehash: true }).serialNumber,
    date: toTime(date, 'date'),
    reason: checkReason(reason),
  };
}

/** One entry for each serial number, in DER. Those that do not change stay byte for byte. */
function merge(kept: CrlEntry[], added: NewCrlEntry[]): Uint8Array[] {
  const entries = new Map<string, CrlEntry | NewCrlEntry>();
  for (const entry of [...kept, ...added]) {
    const serialNumber = latin1(entry.serialNumber);
    const earlier = entries.get(serialNumber);
    entries.set(serialNumber, earlier ? combined(earlier, entry) : entry);
  }
  return Array.from(entries.values(), (each) => ('der' in each ? each.der : writeEntry(each)));
}

function combined(
  earlier: CrlEntry | NewCrlEntry,
  later: CrlEntry | NewCrlEntry,
): CrlEntry | NewCrlEntry {
  const asInvalid = (entry: CrlEntry | NewCrlEntry) =>
    'der' in entry ? { ...entry, date: new Date(entry.invalidSince) } : entry;
  const before = asInvalid(earlier);
  const { date, reason } = revokedAgain(before, asInvalid(later));
  const isSame = reason === before.reason && date.getTime() === before.date.getTime();
  return isSame ? earlier : { serialNumber: earlier.serialNumber, date, reason };
}
