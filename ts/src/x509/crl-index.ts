/** The entries of a genuine CRL by serial number. They are read once, for as long as it is held. */

import { equalBytes } from '../formats/bytes.ts';
import { attempt } from '../formats/refusals.ts';
import {
  CERTIFICATE_ISSUER,
  type Crl,
  type CrlEntry,
  entriesOf,
  entryAt,
} from '../formats/x509/crl.ts';

const FNV_PRIME = 0x01000193;

const indexes = new WeakMap<Crl, CrlIndex>();

export function indexOf(crl: Crl): CrlIndex {
  const index = indexes.get(crl) ?? new CrlIndex(crl);
  indexes.set(crl, index);
  return index;
}

class CrlIndex {
  /** Why the CRL cannot show that a certificate is good. One bad entry is enough (RFC 5280, 5.3). */
  readonly flaw: string | undefined;
  readonly #crl: Crl;
  /** Where the entries lie, by a hash of their serial number. Whole entries would take ten times the memory. */
  readonly #offsets = new Map<number, number[]>();

  constructor(crl: Crl) {
    this.#crl = crl;
    let { unsupportedExtension } = crl;
    const damage = attempt(() => {
      for (const entry of entriesOf(crl)) {
        unsupportedExtension ??= entry.unsupportedExtension;
        if (entry.unsupportedExtension === CERTIFICATE_ISSUER) {
          break;
        }
        this.#add(entry);
      }
    });
    if (damage) {
      this.flaw = `cannot be read. ${damage.message.slice(0, -1)}`;
    } else if (unsupportedExtension) {
      this.flaw = `is a delta or indirect CRL, or has the unsupported extension ${unsupportedExtension}`;
    }
  }

  entriesFor(serialNumber: Uint8Array): CrlEntry[] {
    return (this.#offsets.get(hashOf(serialNumber)) ?? [])
      .map((offset) => entryAt(this.#crl, offset))
      .filter((entry) => equalBytes(entry.serialNumber, serialNumber));
  }

  #add({ serialNumber, der }: CrlEntry): void {
    const hash = hashOf(serialNumber);
    const others = this.#offsets.get(hash);
    if (others) {
      others.push(der.byteOffset);
    } else {
      this.#offsets.set(hash, [der.byteOffset]);
    }
  }
}

/** Of 30 bits, which engines store without an object. */
function hashOf(bytes: Uint8Array): number {
  let hash = bytes.length;
  for (let at = 0; at < bytes.length; at++) {
    hash = Math.imul(hash ^ (bytes[at] as number), FNV_PRIME);
  }
  return hash >>> 2;
}
