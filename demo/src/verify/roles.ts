/** Tells from a file's contents, or else its name, what part it plays. */

import { importPublicKey } from 'picnic-pq/keys';
import { readCertificates } from 'picnic-pq/x509';
import { MAX_ENCODED_BYTES } from '../page/files.ts';

export const ROLES = ['document', 'signature', 'key'] as const;
export type Role = (typeof ROLES)[number];

const HEAD_BYTES = 2 ** 14;
const SEQUENCE_TAG = 0x30;
/** The OID of CMS signed data, which follows the outer tag and length. */
const SIGNED_DATA_OID = [0x06, 0x09, 0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x07, 0x02];
const PEM_FILE_NAME = /\.(pem|pub|key|crt|cer|p7s)$/i;
/** One that is cut short runs to the end of the file. */
const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]+-----[^-]*(?:-----END [A-Z0-9 ]+-----|$)/g;

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export function withinLimit(file: File, what: string): File {
  if (file.size > MAX_ENCODED_BYTES) {
    throw new Error(`That file is too large to be ${what}.`);
  }
  return file;
}

/** A damaged signature is still a signature, so that the verdict can say what is wrong with it. */
export async function roleOf(file: File): Promise<Role> {
  if (file.size > MAX_ENCODED_BYTES) {
    return 'document';
  }
  const head = await bytesOf(file.slice(0, HEAD_BYTES));
  if (isSignedData(head)) {
    return 'signature';
  }
  const pem = /-----BEGIN ([A-Z0-9 ]+)-----/.exec(textOf(head));
  if (pem) {
    // A letter that quotes a key must not pass for the key.
    const isQuotation = !PEM_FILE_NAME.test(file.name) && (await hasTextOutsideBlocks(file));
    return isQuotation ? 'document' : roleOfLabel(pem[1]);
  }
  const isKey =
    succeeds(() => importPublicKey(head)) ||
    (isOneSequence(head, file.size) && isCertificate(await bytesOf(file)));
  return isKey ? 'key' : roleOfName(file.name);
}

export function isCertificate(contents: Uint8Array): boolean {
  return succeeds(() => readCertificates(contents));
}

async function hasTextOutsideBlocks(file: File): Promise<boolean> {
  const text = textOf(await bytesOf(file));
  return text.replace(PEM_BLOCK, '').trim() !== '';
}

/** Windows tools often write UTF-16. */
function textOf(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[mark];
  return new TextDecoder(encoding).decode(bytes);
}

/** For contents that say nothing, such as those of a download that failed. */
function roleOfName(name: string): Role {
  if (/\.(p7s|sig)$/i.test(name)) {
    return 'signature';
  }
  return /\.(pub|crt|cer)$/i.test(name) ? 'key' : 'document';
}

function roleOfLabel(label: string): Role {
  if (label === 'CMS' || label === 'PKCS7') {
    return 'signature';
  }
  return /(KEY|CERTIFICATE|VAULT RECORD)$/.test(label) ? 'key' : 'document';
}

function isSignedData(head: Uint8Array): boolean {
  const start = contentsStart(head);
  return head[0] === SEQUENCE_TAG && SIGNED_DATA_OID.every((byte, at) => head[start + at] === byte);
}

function isOneSequence(head: Uint8Array, size: number): boolean {
  const start = contentsStart(head);
  const length = head.subarray(2, start).reduce((sum, byte) => 256 * sum + byte, 0);
  return head[0] === SEQUENCE_TAG && start + length === size;
}

function contentsStart([, lengthByte]: Uint8Array): number {
  return lengthByte > 0x80 ? 2 + lengthByte - 0x80 : 2;
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
