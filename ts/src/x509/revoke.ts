/** Making, extending and renewing a revocation list. */

import { type FreshBytes, latin1 } from '../arguments/bytes.ts';
import { checkList } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { decodeHex } from '../engine/wasm/decode-hex.ts';
import { invalidArgument } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/certificate.ts';
import {
  type Crl,
  type CrlEntry,
  entriesOf,
  MAX_ENTRIES,
  type NewCrlEntry,
  REASONS,
  type RevocationReason,
  shortest,
  writeEntry,
  writeTbsCertList,
} from '../formats/crl.ts';
import { badSignature } from '../formats/failures.ts';
import type { Encoded } from '../formats/items.ts';
import { formatName } from '../formats/names/format.ts';
import { isSameName } from '../formats/names/matching.ts';
import { isPicnicSignature, isSignedBy, writeSigned } from '../formats/signature.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { parseCertificates } from './certificates.ts';
import { parseCrl } from './crls.ts';
import { refusal, throwWorst } from './faults.ts';
import { authorityFor } from './issue.ts';
import { crlIssuerFaults } from './path-rules.ts';
import { voidsEarlierSignatures } from './revocation.ts';
import { period, toTime } from './terms.ts';

const DEFAULT_DAYS = 30;
/** With the largest signature, and as PEM, it is then still within the limit on input. */
const MAX_ENTRY_BYTES = 12_000_000;
/** As `CertificateInfo` gives it, or as other tools print it. */
const SERIAL_NUMBER = /^(?:0x)?([\da-f]{1,128}|[\da-f]{2}(?::[\da-f]{2}){1,63})$/i;

/** A certificate to revoke. Give exactly one of `certificate` and `serialNumber`. */
export interface Revocation {
  /** The certificate, as PEM or DER. The list's issuer must have signed it. */
  certificate?: Encoded | undefined;
  /** Its serial number, in hex. */
  serialNumber?: string | undefined;
  /** When it was revoked. The default is now. */
  date?: Date | undefined;
  /** Without one, as with a compromise, even signatures that were stamped earlier are refused. */
  reason?: RevocationReason | undefined;
}

/** The CA's certificate and key, and what its list says. */
export interface CrlOptions extends SigningKeyOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
  /** The certificates to add to the list. */
  revoked?: readonly Revocation[] | undefined;
  /** This issuer's last list. Its entries are kept, and its number is raised. */
  previous?: Encoded | undefined;
  /** How long the list is current. The default is 30. */
  days?: number | undefined;
}

/**
 * Makes a revocation list. With `previous` it extends that one, or with nothing to add renews it.
 *
 * @param options The `issuer`, its `secretKey` or `signer`, and optionally `revoked`, `previous`
 *   and `days`.
 * @returns The list, in DER.
 * @throws `ERR_BAD_SIGNATURE` if `previous` is not this issuer's genuine list, or a `signer`'s
 *   signature does not match its key.
 * @throws `ERR_INVALID_KEY` if the key is malformed, or is not the issuer's.
 * @throws `ERR_NOT_A_CA` or `ERR_KEY_USAGE` if the issuer may not sign lists.
 * @throws `ERR_INVALID_FORMAT` if a certificate or `previous` is damaged.
 * @throws `ERR_CRITICAL_EXTENSION` if `previous` is partial, or has an unknown critical extension.
 * @throws `ERR_INVALID_ARGUMENT` for a certificate that this issuer did not sign, a list of over
 *   250,000 entries or 12 MB, or a bad option.
 * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
 *   cannot do the work.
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
  const { revoked = [], days = DEFAULT_DAYS } = checked;
  const { notBefore: now, notAfter: nextUpdate } = period(new Date(), days);
  const authorities = parseCertificates([checked.issuer], 'issuer');
  const previous = checked.previous === undefined ? undefined : parseCrl(checked.previous);
  const revocations = checkList(revoked, 'revoked', 'objects');
  checkSize(revocations.length);
  return withSigningKey(checked, (key) => {
    const authority = authorityFor(key, authorities, crlIssuerFaults);
    throwWorst(crlIssuerFaults(authority));
    const entries = merge(
      previous ? entriesToKeep(previous, authority) : [],
      revocations.map((revocation) => toEntry(revocation, authority, now)),
    );
    const fields = writeTbsCertList({
      issuer: authority.subject,
      issuerKeyIdentifier: ownKeyIdentifier(authority),
      number: integerOfHex(((previous?.number ?? 0n) + 1n).toString(16)),
      thisUpdate: now,
      nextUpdate,
      entries,
    });
    return writeSigned(fields, key);
  });
}

function entriesToKeep(previous: Crl, authority: Certificate): CrlEntry[] {
  if (!isIssuedBy(previous, authority, { allowPrehash: false })) {
    throw badSignature(
      "The previous list is not this issuer's, or was changed after it was signed.",
    );
  }
  const entries = [...entriesOf(previous)];
  const id = [previous, ...entries].find((each) => each.unsupportedExtension)?.unsupportedExtension;
  if (id || previous.scope) {
    const fault = id ? `has the unsupported extension ${id}` : 'is partial';
    throw refusal('ERR_CRITICAL_EXTENSION', authority, `has a previous CRL that ${fault}`);
  }
  return entries;
}

function isIssuedBy(
  { issuer, signed }: Certificate | Crl,
  authority: Certificate,
  { allowPrehash }: { allowPrehash: boolean },
): boolean {
  return (
    isSameName(issuer, authority.subject) &&
    isPicnicSignature(signed.algorithm) &&
    isSignedBy(signed, authority.key.publicKey as Uint8Array, allowPrehash)
  );
}

function toEntry(revocation: Revocation, authority: Certificate, now: Date): NewCrlEntry {
  const checked = checkOptions(revocation, ['certificate', 'serialNumber', 'date', 'reason']);
  const { certificate, serialNumber, date = now, reason } = checked;
  if ((certificate === undefined) === (serialNumber === undefined)) {
    throw invalidArgument(
      'Each item of revoked needs exactly one of certificate and serialNumber.',
    );
  }
  return {
    serialNumber:
      certificate === undefined
        ? parseSerialNumber(serialNumber)
        : issuedAmong(parseCertificates([certificate], 'certificate'), authority).serialNumber,
    date: toTime(date, 'date'),
    reason: reason === undefined ? undefined : checkReason(reason),
  };
}

/** The reasons that a whole list may give: `removeFromCRL` is only for delta lists. */
export function revocationReasons(): RevocationReason[] {
  return REASONS.flatMap((reason) => (reason && reason !== 'removeFromCRL' ? [reason] : []));
}

function checkReason(reason: RevocationReason): RevocationReason | undefined {
  if (!revocationReasons().includes(reason)) {
    throw invalidArgument(`reason must be one of: ${revocationReasons().join(', ')}.`);
  }
  return reason === 'unspecified' ? undefined : reason;
}

function parseSerialNumber(text: unknown): Uint8Array {
  const digits = typeof text === 'string' ? SERIAL_NUMBER.exec(text)?.[1] : undefined;
  if (!digits) {
    throw invalidArgument('serialNumber must be a string of 1 to 128 hex digits.');
  }
  return integerOfHex(digits.replaceAll(':', '').toLowerCase());
}

/** The zeros in front make it positive. */
function integerOfHex(digits: string): Uint8Array {
  return shortest(decodeHex((digits.length % 2 === 0 ? '00' : '0') + digits));
}

/** A certificate's file often holds its chain too. */
function issuedAmong(certificates: Certificate[], authority: Certificate): Certificate {
  const others = certificates.filter(({ der }) => !equalBytes(der, authority.der));
  if (others.length === 0) {
    throw invalidArgument(
      'An issuer cannot revoke itself. Its own issuer can, or stop trusting it.',
    );
  }
  // A false pre-hash signature could at most get a certificate revoked.
  const issued = others.filter((each) => isIssuedBy(each, authority, { allowPrehash: true }));
  if (issued.length > 1) {
    throw invalidArgument(`A file holds ${issued.length} certificates to revoke. Pass each alone.`);
  }
  if (!issued[0]) {
    const subject = formatName((others[0] as Certificate).subject);
    throw invalidArgument(`The certificate of "${subject}" was not signed by this issuer.`);
  }
  return issued[0];
}

/** One entry for each serial number, in DER. Those that do not change stay byte for byte. */
function merge(kept: CrlEntry[], added: NewCrlEntry[]): Uint8Array[] {
  const entries = new Map<string, CrlEntry | NewCrlEntry>();
  for (const entry of [...kept, ...added]) {
    const serialNumber = latin1(entry.serialNumber);
    const earlier = entries.get(serialNumber);
    entries.set(serialNumber, earlier ? stricter(earlier, entry) : entry);
  }
  const encoded = Array.from(entries.values(), (each) =>
    'der' in each ? each.der : writeEntry(each),
  );
  checkSize(
    encoded.length,
    encoded.reduce((sum, { length }) => sum + length, 0),
  );
  return encoded;
}

/** Revoking again must not make good a signature that the list has refused. */
function stricter(
  earlier: CrlEntry | NewCrlEntry,
  later: CrlEntry | NewCrlEntry,
): CrlEntry | NewCrlEntry {
  const since = (entry: CrlEntry | NewCrlEntry) =>
    'der' in entry ? entry.invalidSince : entry.date.getTime();
  const weightOf = (reason: RevocationReason | undefined) =>
    voidsEarlierSignatures(reason) ? 2 : Number(reason !== 'certificateHold');
  // To repeat a revocation without its reason says nothing new, unless it was only a hold.
  const isSilent = !later.reason && earlier.reason !== 'certificateHold';
  const isWeaker = isSilent || weightOf(later.reason) < weightOf(earlier.reason);
  const reason = isWeaker ? earlier.reason : later.reason;
  const date = new Date(Math.min(since(earlier), since(later)));
  const isSame = reason === earlier.reason && date.getTime() === since(earlier);
  return isSame ? earlier : { serialNumber: earlier.serialNumber, date, reason };
}

function checkSize(entries: number, bytes = 0): void {
  if (entries > MAX_ENTRIES || bytes > MAX_ENTRY_BYTES) {
    throw invalidArgument(`A list holds at most ${MAX_ENTRIES} entries, of 12 MB in all.`);
  }
}
