/** A service passes the same roots or the same certificate in every call, so a few are kept. */

import { toBytes } from '../arguments/bytes.ts';
import { decodeText, equalBytes } from '../formats/bytes.ts';
import { type Certificate, readCertificate } from '../formats/certificate.ts';
import { SEQUENCE } from '../formats/der/tags.ts';
import type { Encoded } from '../formats/items.ts';
import { readAll } from '../formats/select.ts';

const KEPT_FILES = 8;
/** Less is quick to read, and may be a key. */
const KEPT_LENGTH = { least: 1024, most: 2 ** 20 };

type Contents = string | Uint8Array;

/** The newest is first. A file is known by its contents, since the caller may change its bytes. */
const recent: { contents: Contents; certificates: Certificate[] }[] = [];

export function readCertificateFile(file: Encoded, name: string): readonly Certificate[] {
  const read = (source: Encoded) => readAll(source, name, 'certificate').map(readCertificate);
  const given = typeof file === 'string' ? file : toBytes(file, name);
  if (given.length < KEPT_LENGTH.least || given.length > KEPT_LENGTH.most) {
    return read(given);
  }
  const contents = typeof given === 'string' || given[0] === SEQUENCE ? given : decodeText(given);
  const known = recent.find((each) => isSame(each.contents, contents));
  if (known) {
    return known.certificates;
  }
  const certificates = read(contents);
  // Only the certificates' own copy is kept of bytes, and no text that also holds a key.
  const kept = typeof contents === 'string' ? contents : (certificates[0] as Certificate).der;
  if (typeof kept === 'string' ? !kept.includes(' KEY') : kept.length === contents.length) {
    recent.unshift({ contents: kept, certificates });
    recent.splice(KEPT_FILES);
  }
  return certificates;
}

function isSame(kept: Contents, given: Contents): boolean {
  if (typeof kept === 'string' || typeof given === 'string' || kept.length !== given.length) {
    return kept === given;
  }
  // A certificate is tens of kilobytes, so it is compared by words where they are aligned.
  const count = (kept.byteOffset | given.byteOffset) % 4 === 0 ? kept.length >> 2 : 0;
  if (count > 0) {
    const first = new Int32Array(kept.buffer, kept.byteOffset, count);
    const second = new Int32Array(given.buffer, given.byteOffset, count);
    for (let at = 0; at < count; at++) {
      if (first[at] !== second[at]) {
        return false;
      }
    }
  }
  return equalBytes(kept.subarray(4 * count), given.subarray(4 * count));
}
