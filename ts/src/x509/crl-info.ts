/** What callers are told of a CRL, and whether one is genuine. */

import { toHex } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { LABELS } from '../formats/files/item-kinds.ts';
import { toPem } from '../formats/files/pem.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { formatName } from '../formats/names/format.ts';
import { isSameName } from '../formats/names/matching.ts';
import { badSignature } from '../formats/refusals.ts';
import type { PrehashOptions } from '../formats/signature.ts';
import { type Certificate, parseCertificates } from '../formats/x509/certificate.ts';
import { type Crl, entriesOf, parseCrl, type RevocationReason } from '../formats/x509/crl.ts';
import { bestFit, throwWorst } from './faults.ts';
import { crlIssuerFaults } from './path-rules.ts';
import { isSignedByKey } from './signature-checks.ts';

/** What a CRL says. */
export interface CrlInfo {
  /** The name of whoever signed it. */
  readonly issuer: string;
  /**
   * The CRL number, which rises with each CRL. It is a `bigint` only beyond 2^53, and undefined if
   * the CRL has none.
   */
  readonly number: number | bigint | undefined;
  /** When it was made. */
  readonly thisUpdate: Date;
  /** Until when it is current. A CRL without this date is never taken to be current. */
  readonly nextUpdate: Date | undefined;
  /** The revoked certificates. Each `serialNumber` is in hex, as in `CertificateInfo`. */
  readonly revoked: { serialNumber: string; date: Date; reason?: RevocationReason }[];
}

/**
 * What a CRL says, unchecked. To check it, use `verifyCrl`.
 *
 * @param input PEM or DER.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one CRL.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createCrl, createSelfSigned, readCrl } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const crl = await createCrl({ issuer, secretKey, revoked: [{ serialNumber: '4a1f' }] });
 * readCrl(crl).revoked[0].serialNumber; // => '4a1f'
 * ```
 */
export function readCrl(input: Encoded): CrlInfo {
  return describeCrl(parseCrl(input));
}

/** Who must have signed a CRL. */
export interface VerifyCrlOptions extends PrehashOptions {
  /** The CA's certificate, as PEM or DER. Its chain is not checked. */
  issuer: Encoded;
}

/**
 * Gives what a CRL says, if this CA signed it. It may be out of date: look at its `nextUpdate`.
 *
 * @param crl PEM or DER.
 * @param options The `issuer`, and optionally `allowPrehash`.
 * @throws `ERR_BAD_SIGNATURE` if another CA signed it, or it was changed after it was signed.
 * @throws `ERR_NOT_A_CA` or `ERR_KEY_USAGE` if the issuer may not sign CRLs.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if either file is damaged, or the CRL
 *   is signed in an unknown way.
 * @throws `ERR_INVALID_ARGUMENT` if either is neither text nor bytes, or for a bad option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createCrl, createSelfSigned, verifyCrl } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const { number } = await verifyCrl(await createCrl({ issuer, secretKey }), { issuer });
 * number; // => 1
 * ```
 */
export async function verifyCrl(crl: Encoded, options: VerifyCrlOptions): Promise<CrlInfo> {
  const checked = checkOptions(options, ['issuer', 'allowPrehash']);
  const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
  const parsed = parseCrl(crl);
  const issuers = parseCertificates([checked.issuer], 'issuer');
  const signers: Certificate[] = [];
  for (const issuer of issuers.filter(({ subject }) => isSameName(subject, parsed.issuer))) {
    // The caller has named the key, so it may be of any kind.
    if (await isSignedByKey(parsed.signed, issuer.key, { allowPrehash, allowClassical: true })) {
      signers.push(issuer);
    }
  }
  const signer = bestFit(signers, crlIssuerFaults);
  if (!signer) {
    throw badSignature(
      `The CRL of "${formatName(parsed.issuer)}" was not signed by this issuer, or was changed afterwards.`,
    );
  }
  throwWorst(crlIssuerFaults(signer));
  return describeCrl(parsed);
}

/**
 * Writes a CRL as PEM.
 *
 * @param crl DER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one CRL.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createCrl, createSelfSigned, crlToPem } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * crlToPem(await createCrl({ issuer, secretKey })).startsWith('-----BEGIN X509 CRL'); // => true
 * ```
 */
export function crlToPem(crl: Encoded): string {
  return toPem(LABELS['revocation list'][0], parseCrl(crl).der);
}

function describeCrl(crl: Crl): CrlInfo {
  const { issuer, number, thisUpdate, nextUpdate } = crl;
  return {
    issuer: formatName(issuer),
    number: toCrlNumber(number),
    thisUpdate,
    nextUpdate,
    revoked: Array.from(entriesOf(crl), (entry) => {
      const { date, reason } = entry;
      const serialNumber = toHex(entry.serialNumber);
      return reason ? { serialNumber, date, reason } : { serialNumber, date };
    }),
  };
}

export function toCrlNumber(number: bigint | undefined): CrlInfo['number'] {
  return Number.isSafeInteger(Number(number)) ? Number(number) : number;
}
