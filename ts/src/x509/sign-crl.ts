/** What a CA needs to make a CRL: its own earlier ones, and the certificates that it is to name. */

import { type FreshBytes, totalLength } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';
import { fromHex } from '../formats/bytes.ts';
import { shortest } from '../formats/der/values.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import type { SigningKey } from '../formats/keys/signing-key.ts';
import { formatName } from '../formats/names/format.ts';
import { isSameName } from '../formats/names/matching.ts';
import { badSignature } from '../formats/refusals.ts';
import { isPicnicSignature, isSignedBySync, writeSigned } from '../formats/signature.ts';
import {
  type Certificate,
  ownKeyIdentifier,
  parseCertificates,
} from '../formats/x509/certificate.ts';
import {
  type Crl,
  type CrlEntry,
  entriesOf,
  MAX_ENTRIES,
  writeTbsCertList,
} from '../formats/x509/crl.ts';
import { isForKey, isSelfIssued } from './certificate-roles.ts';
import { DAY_MILLISECONDS, endOf } from './certificate-terms.ts';
import { refusal } from './faults.ts';
import { CertificatePool } from './pools.ts';
import { targetOf } from './trust-files.ts';

const DEFAULT_DAYS = 30;
/** With the largest signature, and as PEM, it is then still within the limit on input. */
export const MAX_ENTRY_BYTES = 12_000_000;
/** As `CertificateInfo` gives it, or as other tools print it. */
const SERIAL_NUMBER = /^(?:serial=|0x)?([\da-f]{1,128}|[\da-f]{2}(?::[\da-f]{2}){1,63})$/i;

export interface CrlContents {
  readonly number: bigint;
  readonly milliseconds: number;
  /** Each in DER. */
  readonly entries: Uint8Array[];
}

export function signCrl(
  contents: CrlContents,
  issuer: Certificate,
  key: SigningKey,
): Promise<FreshBytes> {
  const { number, milliseconds, entries } = contents;
  checkCrlSize(entries);
  const thisUpdate = new Date();
  const fields = writeTbsCertList({
    issuer: issuer.subject,
    issuerKeyIdentifier: ownKeyIdentifier(issuer),
    number: integerOfHex(number.toString(16)),
    thisUpdate,
    nextUpdate: endOf(thisUpdate, milliseconds),
    entries,
  });
  return writeSigned(fields, key);
}

export function checkCrlSize(entries: readonly { length: number }[]): void {
  if (entries.length > MAX_ENTRIES || totalLength(entries) > MAX_ENTRY_BYTES) {
    throw invalidArgument(`A CRL holds at most ${MAX_ENTRIES} entries, of 12 MB in all.`);
  }
}

/** In milliseconds. The next CRL lasts as long as the last, since its CA may renew on a schedule. */
export function lifetimeOf(last: Crl | undefined): number {
  const lifetime = last?.nextUpdate ? last.nextUpdate.getTime() - last.thisUpdate.getTime() : 0;
  return lifetime > 0 ? lifetime : DEFAULT_DAYS * DAY_MILLISECONDS;
}

/** Throws unless this issuer signed the CRL, and it is a complete one that we fully understand. */
export function entriesOfOwn(crl: Crl, issuer: Certificate): CrlEntry[] {
  if (!isIssuedBy(crl, issuer, { allowPrehash: false })) {
    const fault = isSameName(crl.issuer, issuer.subject)
      ? ', or was changed after it was signed'
      : `: it is from "${formatName(crl.issuer)}", and the issuer is "${formatName(issuer.subject)}"`;
    throw badSignature(`The previous CRL is not this issuer's${fault}.`);
  }
  const entries = [...entriesOf(crl)];
  const id = [crl, ...entries].find((each) => each.unsupportedExtension)?.unsupportedExtension;
  if (id || crl.scope) {
    const fault = id ? `has the unsupported extension ${id}` : 'is partial';
    throw refusal('ERR_CRITICAL_EXTENSION', issuer, `has a previous CRL that ${fault}`);
  }
  return entries;
}

/** A certificate's file often holds its chain too. The lowest certificate of that chain is meant. */
export function issuedCertificateIn(
  file: Encoded,
  issuer: Certificate,
  { allowPrehash }: { allowPrehash: boolean },
): Certificate {
  const pool = new CertificatePool(parseCertificates([file], 'certificate'));
  const certificate = targetOf(pool, [new CertificatePool([issuer])]);
  if (isSelfIssued(certificate) && isForKey(certificate, issuer.key.publicKey as Uint8Array)) {
    throw invalidArgument(
      "That is the issuer's own certificate. A CA cannot revoke itself. To renew a root, make a new self-signed certificate.",
    );
  }
  if (!isIssuedBy(certificate, issuer, { allowPrehash })) {
    const [subject, actual] = [certificate.subject, certificate.issuer].map(formatName);
    throw invalidArgument(
      `The certificate of "${subject}" was not signed by this issuer. It says that it is from "${actual}".`,
    );
  }
  return certificate;
}

function isIssuedBy(
  { issuer: name, signed }: Certificate | Crl,
  issuer: Certificate,
  { allowPrehash }: { allowPrehash: boolean },
): boolean {
  return (
    isSameName(name, issuer.subject) &&
    isPicnicSignature(signed.algorithm) &&
    isSignedBySync(signed, issuer.key.publicKey as Uint8Array, allowPrehash)
  );
}

export function parseSerialNumber(text: unknown): Uint8Array {
  const digits = typeof text === 'string' ? SERIAL_NUMBER.exec(text.trim())?.[1] : undefined;
  if (!digits) {
    throw invalidArgument('serialNumber must be a string of 1 to 128 hex digits.');
  }
  return integerOfHex(digits.replaceAll(':', ''));
}

/** The zeros in front make it positive. */
function integerOfHex(digits: string): Uint8Array {
  const positive = /^[0-7]/.test(digits) ? digits : `0${digits}`;
  return shortest(fromHex(positive.length % 2 === 0 ? positive : `0${positive}`));
}
