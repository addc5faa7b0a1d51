/** Tells from a file's contents, or else its name, what part it plays. */

import type { Kind } from 'picnic-pq/keys';
import { readCertificates } from 'picnic-pq/x509';
import { kindsIn, readSmall } from '../page/files.ts';

export type Role = 'document' | 'signature' | 'key' | 'extra';

const ROLE_OF_KIND: Record<Kind, Role> = {
  'public key': 'key',
  'secret key': 'key',
  'encrypted secret key': 'key',
  'key set': 'key',
  certificate: 'key',
  request: 'document',
  'revocation list': 'extra',
  signature: 'signature',
};

const PEM_FILE_NAME = /\.(pem|pub|key|crt|cer|crl|p7s)$/i;
const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]+-----[^-]*-----END [A-Z0-9 ]+-----/g;
/** Also what is left of UTF-16's byte order mark, when it is read as UTF-8. */
const BLANK = /^[\s\ufffd]*$/;

/** `companions` are the files that it came with. */
export async function roleOf(file: File, companions: File[]): Promise<Role> {
  if (companions.some(({ name }) => name === `${file.name}.p7s`)) {
    return 'document';
  }
  const kinds = await kindsIn(file);
  // A root must not become a mere link, or the reverse, by where a CRL stands in its file.
  const kind = kinds.find((each) => each !== 'revocation list') ?? kinds[0];
  if (!kind) {
    return roleOfName(file.name);
  }
  // A letter that quotes a key must not pass for the key.
  if (!PEM_FILE_NAME.test(file.name) && (await hasTextBesideBlocks(file))) {
    return 'document';
  }
  return kind === 'certificate' && (await needsIssuer(file)) ? 'extra' : ROLE_OF_KIND[kind];
}

async function hasTextBesideBlocks(file: File): Promise<boolean> {
  const around = (await file.text()).replaceAll('\0', '').split(PEM_BLOCK);
  return around.length > 1 && !around.every((text) => BLANK.test(text));
}

/** A file with a certificate that another has issued is a link or a chain, and not a root. */
async function needsIssuer(file: File): Promise<boolean> {
  try {
    const certificates = readCertificates(await readSmall(file, 'a certificate'));
    return certificates.some(({ subject, issuer }) => subject !== issuer);
  } catch {
    // The key's row will say what is wrong with it.
    return false;
  }
}

/** For contents that say nothing, such as those of a download that failed. */
function roleOfName(name: string): Role {
  if (/\.(p7s|sig)$/i.test(name)) {
    return 'signature';
  }
  if (/\.crl$/i.test(name)) {
    return 'extra';
  }
  return /\.(pub|crt|cer)$/i.test(name) ? 'key' : 'document';
}
