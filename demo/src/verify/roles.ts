/** Tells from a file's contents, or else its name, what part it plays. */

import { identify, type Kind } from 'picnic-pq/keys';
import { MAX_ENCODED_BYTES } from '../page/files.ts';

export const ROLES = ['document', 'signature', 'key'] as const;
export type Role = (typeof ROLES)[number];

const ROLE_OF_KIND: Record<Kind, Role> = {
  'public key': 'key',
  'secret key': 'key',
  'encrypted secret key': 'key',
  'key set': 'key',
  certificate: 'key',
  request: 'document',
  'revocation list': 'document',
  signature: 'signature',
};

const PEM_FILE_NAME = /\.(pem|pub|key|crt|cer|p7s)$/i;
const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]+-----[^-]*-----END [A-Z0-9 ]+-----/g;
/** Also what is left of UTF-16's byte order mark, when it is read as UTF-8. */
const BLANK = /^[\s\ufffd]*$/;

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export function withinLimit(file: File, what: string): File {
  if (file.size > MAX_ENCODED_BYTES) {
    throw new Error(`That file is too large to be ${what}.`);
  }
  return file;
}

export async function roleOf(file: File): Promise<Role> {
  if (file.size > MAX_ENCODED_BYTES) {
    return 'document';
  }
  const [kind] = identify(await bytesOf(file));
  if (!kind) {
    return roleOfName(file.name);
  }
  // A letter that quotes a key must not pass for the key.
  const isQuotation = !PEM_FILE_NAME.test(file.name) && (await hasTextBesideBlocks(file));
  return isQuotation ? 'document' : ROLE_OF_KIND[kind];
}

async function hasTextBesideBlocks(file: File): Promise<boolean> {
  const around = (await file.text()).replaceAll('\0', '').split(PEM_BLOCK);
  return around.length > 1 && !around.every((text) => BLANK.test(text));
}

/** For contents that say nothing, such as those of a download that failed. */
function roleOfName(name: string): Role {
  if (/\.(p7s|sig)$/i.test(name)) {
    return 'signature';
  }
  return /\.(pub|crt|cer)$/i.test(name) ? 'key' : 'document';
}
