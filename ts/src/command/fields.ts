/** The named values of a report, which are printed as indented lines or as JSON. */

import { fingerprint, parameterSetOf } from '../index.ts';
import type { CertificateInfo, LedgerEntry, RequestInfo } from '../x509/index.ts';

type Value = string | number | boolean | Date | readonly string[];

export interface Fields {
  readonly [name: string]: Value | Fields | Fields[] | undefined;
}

const LABEL_WIDTH = 22;

export function keyFields(publicKey: Uint8Array): Fields {
  return { algorithm: parameterSetOf(publicKey).name, fingerprint: fingerprint(publicKey) };
}

export function subjectAndKeyFields({ subject, keyAlgorithm, publicKey }: RequestInfo): Fields {
  return { subject, ...(publicKey ? keyFields(publicKey) : { algorithm: keyAlgorithm }) };
}

export function certificateFields(certificate: CertificateInfo): Fields {
  return {
    ...subjectAndKeyFields(certificate),
    issuer: certificate.issuer,
    serialNumber: certificate.serialNumber,
    notBefore: certificate.notBefore,
    notAfter: certificate.notAfter,
    ca: certificate.ca,
    pathLength: certificate.pathLength,
    keyUsages: certificate.keyUsages,
    extendedKeyUsages: certificate.extendedKeyUsages,
    altNames: certificate.altNames && { ...certificate.altNames },
    permittedNames: certificate.permittedNames && { ...certificate.permittedNames },
    crlUrls: certificate.crlUrls,
  };
}

/** One signer's fields stand by themselves, and those of several in an array. */
export function signerFields(signers: Fields[]): Fields {
  return signers.length === 1 ? (signers[0] as Fields) : { signers };
}

/** Indented lines of labels and values. Further fields, or an array of them, are indented once more. */
export function toLines(fields: Fields): string[] {
  const lines = Object.entries(fields).flatMap(([name, value]) => {
    const label = `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}:`;
    if (value === undefined) {
      return [];
    }
    if (isNested(value)) {
      const items = [value].flat();
      return [label, ...items.flatMap((item, at) => [...(at > 0 ? [''] : []), ...toLines(item)])];
    }
    return [`${label} `.padEnd(LABEL_WIDTH) + toText(value)];
  });
  return lines.map((line) => line && `  ${line}`);
}

function isNested(value: Value | Fields | Fields[]): value is Fields | Fields[] {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  return typeof first === 'object' && !(first instanceof Date);
}

export function toText(value: Value): string {
  if (typeof value === 'boolean') {
    return value ? 'yes' : 'no';
  }
  if (value instanceof Date) {
    return value.toISOString().replace('.000Z', 'Z');
  }
  return Array.isArray(value) ? value.join(', ') || 'none' : String(value);
}

export function ledgerEntryFields({ subject, serialNumber, revocation }: LedgerEntry): Fields {
  return { subject, serialNumber, ...revocation };
}
