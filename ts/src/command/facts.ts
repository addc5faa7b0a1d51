/** What the command tells about keys and certificates, for people or as JSON. */

import { fingerprint, parameterSetOf } from '../index.ts';
import type { CertificateInfo, RequestInfo } from '../x509/index.ts';

type Value = string | number | boolean | Date | readonly string[];

export interface Facts {
  readonly [name: string]: Value | Facts | Facts[] | undefined;
}

const LABEL_WIDTH = 22;

export function keyFacts(publicKey: Uint8Array): Facts {
  return { algorithm: parameterSetOf(publicKey).name, fingerprint: fingerprint(publicKey) };
}

export function requestFacts({ subject, keyAlgorithm, publicKey }: RequestInfo): Facts {
  return { subject, ...(publicKey ? keyFacts(publicKey) : { algorithm: keyAlgorithm }) };
}

export function certificateFacts(certificate: CertificateInfo): Facts {
  return {
    ...requestFacts(certificate),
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

/** One signer's facts stand by themselves, and those of several in a list. */
export function signerFacts(signers: Facts[]): Facts {
  return signers.length === 1 ? (signers[0] as Facts) : { signers };
}

/** Indented lines of labels and values. Further facts, or a list of them, are indented once more. */
export function toLines(facts: Facts): string[] {
  const lines = Object.entries(facts).flatMap(([name, value]) => {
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

function isNested(value: Value | Facts | Facts[]): value is Facts | Facts[] {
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
