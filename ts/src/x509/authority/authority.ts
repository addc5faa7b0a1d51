/** A certificate authority that records all it issues and revokes. */

import { copy, type FreshBytes, toHex } from '../../arguments/bytes.ts';
import { checkFlag } from '../../arguments/checks.ts';
import { toKey } from '../../arguments/key.ts';
import { checkOptions } from '../../arguments/options.ts';
import { invalidArgument, PicnicError } from '../../errors.ts';
import { identify } from '../../formats/files/identify.ts';
import type { Encoded } from '../../formats/files/read-items.ts';
import { type SigningKeyOptions, withSigningKey } from '../../formats/keys/signing-key.ts';
import { formatName } from '../../formats/names/format.ts';
import { isSameName } from '../../formats/names/matching.ts';
import { type Certificate, parseCertificates } from '../../formats/x509/certificate.ts';
import { parseCrl } from '../../formats/x509/crl.ts';
import { parseRequest } from '../../formats/x509/csr.ts';
import { emptyLedger, isLedger, type Ledger } from '../../formats/x509/ledger.ts';
import { isAuthority, isForKey } from '../certificate-roles.ts';
import type { GrantOptions, RenewalOptions } from '../certificate-terms.ts';
import {
  lengthOf,
  RENEWAL_OPTIONS,
  readRenewalTerms,
  readTerms,
  TERM_OPTIONS,
  type Terms,
  toTime,
} from '../certificate-terms.ts';
import { checkRequest } from '../csr.ts';
import { refusal } from '../faults.ts';
import { crlIssuerFaults, notAnAuthority } from '../path-rules.ts';
import { checkReason, type Revoked, wasRevoked } from '../revocation-reasons.ts';
import { certify, issuerFor, type Subject, subjectOf } from '../sign-certificate.ts';
import {
  entriesOfOwn,
  issuedCertificateIn,
  lifetimeOf,
  parseSerialNumber,
  signCrl,
} from '../sign-crl.ts';
import {
  checkFitsCrl,
  checkRoomToIssue,
  compromisedKeys,
  crlEntriesOf,
  ledgerShownBy,
  mergeInto,
  nextCrlNumber,
  recordRevocation,
  revokeCompromisedKeys,
} from './ledger-changes.ts';
import {
  describeEntries,
  describeEntry,
  fingerprintOf,
  fromRecord,
  revocationOf,
  toRecord,
  validCertificatesOf,
} from './ledger-entries.ts';
import { LedgerTransactions } from './ledger-transactions.ts';
import type { Authority, LedgerEntry, LedgerStore, MergeResult, RevokedEntry } from './types.ts';

/** No certificate is this short, and no serial number longer. */
const MAX_SERIAL_NUMBER_LENGTH = 200;

/** The CA's certificate and key, and where its ledger is kept. */
export interface AuthorityOptions extends SigningKeyOptions {
  /** The CA's certificate, as PEM or DER. The secret key or signer must be its own. */
  certificate: Encoded;
  /** Where the ledger is kept. Each CA key needs a store of its own. */
  store: LedgerStore;
}

/** A certificate that a caller has named, by its file or only by its serial number. */
interface Named {
  readonly serialNumber: string;
  readonly certificate?: Certificate;
}

/**
 * Opens a certificate authority on its ledger, which is made if the store has none. A new ledger may
 * lack earlier revocations, so `crl` refuses until you `merge` the CA's last CRL, or pass `isFirst`.
 *
 * @param options The CA's `certificate`, its `secretKey` or `signer`, and the `store`.
 * @throws `ERR_INVALID_FORMAT` if the certificate or the ledger is damaged.
 * @throws `ERR_WRONG_LEDGER` if the ledger is another key's.
 * @throws `ERR_INVALID_KEY` if the key is malformed, or is not the certificate's.
 * @throws `ERR_NOT_A_CA` if the certificate is not a CA's.
 * @throws `ERR_INVALID_ARGUMENT` for a bad option or store, or unless there is exactly one key.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createRequest, createSelfSigned, openAuthority, readCrl } from 'picnic-pq/x509';
 *
 * // A real store keeps the text in a file or a database.
 * let ledger;
 * const store = { update: async (change) => void (ledger = await change(ledger)) };
 * const { secretKey } = keygen();
 * const certificate = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const authority = await openAuthority({ certificate, secretKey, store });
 *
 * const request = await createRequest({ subject: 'CN=Bob', secretKey: keygen().secretKey });
 * await authority.renew(await authority.issue(request));
 * const [{ serialNumber }] = await authority.list();
 * await authority.revoke(serialNumber, { reason: 'keyCompromise' });
 * readCrl(await authority.crl({ isFirst: true })).revoked.length; // => 2
 * ```
 */
export async function openAuthority(options: AuthorityOptions): Promise<Authority> {
  const checked = checkOptions(options, ['certificate', 'secretKey', 'signer', 'store']);
  const issuersFile = parseCertificates([checked.certificate], 'certificate');
  const secretKey =
    checked.secretKey === undefined ? undefined : copy(toKey(checked.secretKey, 'secretKey').bytes);
  const credentials = { secretKey, signer: checked.signer };
  try {
    const issuer = await withSigningKey(credentials, async (key) =>
      issuerFor(key, issuersFile, (each) =>
        isAuthority(each, true) ? [] : [notAnAuthority(each)],
      ),
    );
    const transactions = new LedgerTransactions(checked.store, fingerprintOf(issuer.key));
    await transactions.read(() => {});
    return new RecordingAuthority({ issuersFile, issuer, credentials, transactions });
  } catch (error) {
    secretKey?.fill(0);
    throw error;
  }
}

interface Parts {
  readonly issuersFile: Certificate[];
  /** One of them, which is for the key. */
  readonly issuer: Certificate;
  readonly credentials: SigningKeyOptions & { readonly secretKey: Uint8Array | undefined };
  readonly transactions: LedgerTransactions;
}

class RecordingAuthority implements Authority {
  #openParts: Parts | undefined;

  constructor(parts: Parts) {
    this.#openParts = parts;
  }

  get #parts(): Parts {
    if (!this.#openParts) {
      throw invalidArgument('The authority was closed. Open it again.');
    }
    return this.#openParts;
  }

  async issue(request: Encoded, options: GrantOptions = {}): Promise<FreshBytes> {
    const parts = this.#parts;
    const checked = checkOptions(options, ['subject', 'allowPrehash', ...TERM_OPTIONS]);
    const asked = readTerms(checked);
    const terms = lengthOf(checked) === undefined ? withinIssuersLife(asked, parts) : asked;
    const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
    const parsed = parseRequest(request);
    const subject = subjectOf(parsed, checked.subject);
    return parts.transactions.change(async (ledger) => {
      await checkRequest(parsed, allowPrehash);
      return certifyAndRecord(ledger, subject, terms, parts);
    });
  }

  async renew(certificate: Encoded, options: RenewalOptions = {}): Promise<FreshBytes> {
    const parts = this.#parts;
    const checked = checkOptions(options, RENEWAL_OPTIONS);
    // A pre-hash signature can be forged, and would then be made a true one.
    const named = readNamed(certificate, parts.issuer, { allowPrehash: false });
    return parts.transactions.change((ledger) => {
      const record = remember(ledger, named).certificates.get(named.serialNumber);
      if (!record) {
        throw invalidArgument(
          `The ledger has no certificate with the serial number ${named.serialNumber}. Give the certificate itself.`,
        );
      }
      const renewed = fromRecord(record);
      const revocation = revocationOf(ledger.statuses.get(named.serialNumber));
      if (revocation) {
        throw refusal(
          'ERR_CERTIFICATE_REVOKED',
          renewed,
          `${wasRevoked(revocation)}, so it is not renewed`,
        );
      }
      return certifyAndRecord(ledger, renewed, readRenewalTerms(checked, renewed), parts);
    });
  }

  async revoke(
    ...[certificates, details = {}]: Parameters<Authority['revoke']>
  ): Promise<RevokedEntry[]> {
    const { issuer, transactions } = this.#parts;
    const { date = new Date(), reason } = checkOptions(details, ['reason', 'date']);
    const revocation = { date: toTime(date, 'date'), reason: checkReason(reason) };
    const given: Encoded[] = Array.isArray(certificates) ? [...certificates] : [certificates];
    // A false pre-hash signature could at most get a certificate revoked.
    const named = given.map((each) => readNamed(each, issuer, { allowPrehash: true }));
    return transactions.change((ledger) => {
      for (const each of named) {
        checkIssuedAs(issuer, each, ledger);
      }
      const changed = new Set([
        ...named
          .filter((each) => recordRevocation(remember(ledger, each), each.serialNumber, revocation))
          .map(({ serialNumber }) => serialNumber),
        ...revokeCompromisedKeys(ledger),
      ]);
      checkFitsCrl(ledger);
      const affected = new Set([...named.map(({ serialNumber }) => serialNumber), ...changed]);
      const entries = Array.from(affected, (each) => describeEntry(ledger, each));
      const valid = validCertificatesOf(ledger, entries);
      return entries.map((entry) => ({
        ...entry,
        isChanged: changed.has(entry.serialNumber),
        stillValid: valid.get(entry.fingerprint) ?? [],
      }));
    });
  }

  async release(certificate: Encoded): Promise<LedgerEntry> {
    const { issuer, transactions } = this.#parts;
    const named = readNamed(certificate, issuer, { allowPrehash: true });
    const { serialNumber } = named;
    return transactions.change((ledger) => {
      revokeCompromisedKeys(remember(ledger, named));
      const status = ledger.statuses.get(serialNumber);
      const { subject } = describeEntry(ledger, serialNumber);
      const which =
        subject === undefined ? `with the serial number ${serialNumber}` : `of "${subject}"`;
      if (!status) {
        throw invalidArgument(`The certificate ${which} is not on hold.`);
      }
      if (status.state === 'revoked') {
        const fault = `${wasRevoked(revocationOf(status) as Revoked)}. Only a hold can be lifted`;
        throw new PicnicError('ERR_CERTIFICATE_REVOKED', `The certificate ${which} ${fault}.`);
      }
      if (status.state === 'held') {
        ledger.statuses.set(serialNumber, { state: 'released', crlNumber: nextCrlNumber(ledger) });
      }
      return describeEntry(ledger, serialNumber);
    });
  }

  async crl(...[options = {}]: Parameters<Authority['crl']>): Promise<FreshBytes> {
    const { issuersFile, credentials, transactions } = this.#parts;
    const checked = checkOptions(options, ['days', 'isFirst']);
    const length = lengthOf(checked);
    const isFirst = checkFlag(checked.isFirst, 'isFirst');
    return transactions.change((ledger) => {
      checkHistory(ledger, isFirst);
      const number = nextCrlNumber(ledger);
      const milliseconds =
        length ?? (ledger.lastCrl ? 1000 * ledger.lastCrl.seconds : lifetimeOf(undefined));
      ledger.lastCrl = { number, seconds: milliseconds / 1000 };
      const contents = { number, milliseconds, entries: crlEntriesOf(ledger) };
      return withSigningKey(credentials, (key) =>
        signCrl(contents, issuerFor(key, issuersFile, crlIssuerFaults), key),
      );
    });
  }

  async list(): Promise<LedgerEntry[]> {
    return this.#parts.transactions.read(describeEntries);
  }

  async merge(other: Encoded): Promise<MergeResult> {
    const { issuer, transactions } = this.#parts;
    const takeIn = (toLedger: (own: Ledger) => Ledger) =>
      transactions.change((ledger) => {
        const result = mergeInto(ledger, toLedger(ledger));
        checkFitsCrl(ledger);
        return result;
      });
    if (isLedger(other)) {
      const copied = transactions.decode(other);
      return takeIn(() => copied);
    }
    const kinds = identify(other);
    if (kinds.includes('certificate') && !kinds.includes('revocation list')) {
      const named = readNamed(other, issuer, { allowPrehash: false });
      return takeIn(({ ca }) => remember(emptyLedger(ca), named));
    }
    const crl = parseCrl(other);
    const entries = entriesOfOwn(crl, issuer);
    return takeIn((own) => ledgerShownBy(crl, entries, own));
  }

  async close(): Promise<void> {
    const parts = this.#openParts;
    this.#openParts = undefined;
    await parts?.transactions.idle;
    parts?.credentials.secretKey?.fill(0);
  }
}

function readNamed(given: Encoded, issuer: Certificate, policy: { allowPrehash: boolean }): Named {
  if (typeof given === 'string' && given.length <= MAX_SERIAL_NUMBER_LENGTH) {
    return { serialNumber: toHex(parseSerialNumber(given)) };
  }
  const certificate = issuedCertificateIn(given, issuer, policy);
  return { serialNumber: toHex(certificate.serialNumber), certificate };
}

/** A CRL counts only for certificates that were issued under its own name. */
function checkIssuedAs(
  issuer: Certificate,
  { serialNumber, certificate }: Named,
  ledger: Ledger,
): void {
  const record = certificate ? undefined : ledger.certificates.get(serialNumber);
  const name = record && fromRecord(record).issuer;
  if (name && !isSameName(name, issuer.subject)) {
    throw invalidArgument(
      `The certificate ${serialNumber} was issued as "${formatName(name)}", and this key is now ` +
        `"${formatName(issuer.subject)}". Revoke it with the CA's certificate of the former name.`,
    );
  }
}

/** A certificate from before the ledger, or from after its backup, joins it when it is first shown. */
function remember(ledger: Ledger, { serialNumber, certificate }: Named): Ledger {
  if (certificate && !ledger.certificates.has(serialNumber)) {
    ledger.certificates.set(serialNumber, toRecord(certificate));
  }
  return ledger;
}

async function certifyAndRecord(
  ledger: Ledger,
  subject: Subject,
  terms: Terms,
  parts: Parts,
): Promise<FreshBytes> {
  const compromise = compromisedKeys(ledger).get(fingerprintOf(subject.key));
  if (compromise) {
    throw new PicnicError(
      'ERR_CERTIFICATE_REVOKED',
      `A certificate of this key ${wasRevoked(compromise)}, so the key is not certified again. Make a new key.`,
    );
  }
  checkRoomToIssue(ledger);
  const der = await withSigningKey(parts.credentials, (key) =>
    certify(subject, parts.issuersFile, key, terms),
  );
  const [certificate] = parseCertificates([der], 'The certificate') as [Certificate];
  remember(ledger, { serialNumber: toHex(certificate.serialNumber), certificate });
  return der;
}

/** A certificate that outlived its issuer's would be refused from the day on which that expires. */
function withinIssuersLife(terms: Terms, { issuersFile, issuer }: Parts): Terms {
  const own = issuersFile.filter((each) => isForKey(each, issuer.key.publicKey as Uint8Array));
  const issuersEnd = new Date(Math.max(...own.map(({ validity }) => validity.notAfter.getTime())));
  const { notBefore, notAfter } = terms.validity;
  return issuersEnd < notAfter
    ? { ...terms, validity: { notBefore, notAfter: issuersEnd } }
    : terms;
}

function checkHistory({ lastCrl }: Ledger, isFirst: boolean): void {
  if (!lastCrl && !isFirst) {
    throw new PicnicError(
      'ERR_UNKNOWN_HISTORY',
      'The ledger knows of no earlier CRL, so a new one could lack revocations. ' +
        "Merge the CA's last CRL, or pass isFirst if it has never made one.",
    );
  }
  if (lastCrl && isFirst) {
    throw invalidArgument(
      `This CA has already made CRL number ${lastCrl.number}, so leave out isFirst.`,
    );
  }
}
