/** What callers are told of a revocation list. */

import { toHex } from '../arguments/bytes.ts';
import type { Encoded } from '../formats/items.ts';
import { LABELS } from '../formats/kinds.ts';
import { formatName } from '../formats/names/format.ts';
import { toPem } from '../formats/pem.ts';
import {
  entriesOf,
  type RevocationList,
  type RevocationReason,
  readRevocationList,
} from '../formats/revocation-list.ts';
import { readOne } from '../formats/select.ts';

/** What a revocation list says. */
export interface CrlInfo {
  /** The name of whoever signed it. */
  readonly issuer: string;
  /** It rises with each list. A `bigint` only beyond 2^53, and undefined if the list has none. */
  readonly number: number | bigint | undefined;
  /** When it was made. */
  readonly thisUpdate: Date;
  /** Until when it is current. A list without this never is. */
  readonly nextUpdate: Date | undefined;
  /** Its entries, each with a serial number in hex, as a certificate's is given. */
  readonly revoked: { serialNumber: string; date: Date; reason?: RevocationReason }[];
}

/**
 * What a revocation list says, unchecked. To check certificates with it, pass it in `crls`.
 *
 * @param input PEM or DER.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one list.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createCrl, createSelfSigned, readCrl } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const list = await createCrl({ issuer, secretKey, revoked: [{ serialNumber: '4a1f' }] });
 * readCrl(list).revoked[0].serialNumber; // => '4a1f'
 * ```
 */
export function readCrl(input: Encoded): CrlInfo {
  return describeList(parseList(input));
}

/**
 * Writes a revocation list as PEM.
 *
 * @param list DER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one list.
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
export function crlToPem(list: Encoded): string {
  return toPem(LABELS['revocation list'][0], parseList(list).der);
}

export function parseList(input: Encoded): RevocationList {
  return readRevocationList(readOne(input, 'The list', 'revocation list'));
}

export function describeList(list: RevocationList): CrlInfo {
  const { issuer, number, thisUpdate, nextUpdate } = list;
  return {
    issuer: formatName(issuer),
    number: Number.isSafeInteger(Number(number)) ? Number(number) : number,
    thisUpdate,
    nextUpdate,
    revoked: Array.from(entriesOf(list), (entry) => {
      const { date, reason } = entry;
      const serialNumber = toHex(entry.serialNumber);
      return reason ? { serialNumber, date, reason } : { serialNumber, date };
    }),
  };
}
