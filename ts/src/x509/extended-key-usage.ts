/** Extended key usages (RFC 5280, section 4.2.1.12). Those of a CA limit every certificate below it. */

import { invalidArgument, type PicnicError } from '../errors.ts';
import { DOTTED_OID } from '../formats/names/parse.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { TIME_STAMPING } from '../formats/x509/extensions.ts';
import { refusal } from './faults.ts';

const ANY_PURPOSE = '2.5.29.37.0';
const MAX_OID_LENGTH = 128;

export const PURPOSES = {
  serverAuth: '1.3.6.1.5.5.7.3.1',
  clientAuth: '1.3.6.1.5.5.7.3.2',
  codeSigning: '1.3.6.1.5.5.7.3.3',
  emailProtection: '1.3.6.1.5.5.7.3.4',
  documentSigning: '1.3.6.1.5.5.7.3.36',
  timeStamping: TIME_STAMPING,
};

/** One of these names, or any OID. */
export type ExtendedKeyUsage = keyof typeof PURPOSES | (string & Record<never, never>);

export function isOid(text: unknown): text is string {
  return typeof text === 'string' && text.length <= MAX_OID_LENGTH && DOTTED_OID.test(text);
}

/** Gives its OID. */
export function toPurpose(usage: ExtendedKeyUsage): string {
  if (typeof usage === 'string' && Object.hasOwn(PURPOSES, usage)) {
    return PURPOSES[usage as keyof typeof PURPOSES];
  }
  if (!isOid(usage)) {
    const names = Object.keys(PURPOSES).join(', ');
    throw invalidArgument(`An extended key usage is an OID, or one of: ${names}.`);
  }
  return usage;
}

export function allowsPurpose({ extensions }: Certificate, purposes: readonly string[]): boolean {
  const { extendedKeyUsages = purposes } = extensions;
  return extendedKeyUsages.some((each) => each === ANY_PURPOSE || purposes.includes(each));
}

/** Each certificate must allow one of `purposes`. `work` is as in "signing documents". */
export function purposeFaults(
  path: readonly Certificate[],
  purposes: readonly string[],
  work: string,
): PicnicError[] {
  const objector = path.find((certificate) => !allowsPurpose(certificate, purposes));
  return objector ? [notFor(objector, work)] : [];
}

/** The same, and the first certificate's key must be one that signs data, as a CA's is not. */
export function signerFaults(
  path: readonly Certificate[],
  purposes: readonly string[],
  work: string,
): PicnicError[] {
  const signer = path[0] as Certificate;
  const { ca, keyUsages = ca ? [] : ['digitalSignature'] } = signer.extensions;
  const maySign = keyUsages.includes('digitalSignature') || keyUsages.includes('nonRepudiation');
  return maySign ? purposeFaults(path, purposes, work) : [notFor(signer, work)];
}

export function nameOfPurpose(purpose: string): string {
  return Object.entries(PURPOSES).find(([, id]) => id === purpose)?.[0] ?? purpose;
}

function notFor(certificate: Certificate, work: string): PicnicError {
  return refusal('ERR_KEY_USAGE', certificate, `is not for ${work}`);
}
