import { type Bytes, copy, latin1 } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { compareBytes, equalBytes } from '../formats/bytes.ts';
import { keyIdentifierOf } from '../formats/keys/public-key-info.ts';
import { canonicalName } from '../formats/names/matching.ts';
import type { Name } from '../formats/names/name.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { once } from '../runtime/once.ts';

/** Certificates, each once and by subject. Their order is their own, and not that of any file. */
export class CertificatePool {
  readonly all: readonly Certificate[];
  readonly #bySubject = new Map<string, Certificate[]>();

  constructor(certificates: readonly Certificate[]) {
    this.all = distinctInOrder(certificates);
    for (const certificate of this.all) {
      const subject = canonicalName(certificate.subject);
      const named = this.#bySubject.get(subject) ?? [];
      named.push(certificate);
      this.#bySubject.set(subject, named);
    }
  }

  named(subject: Name): readonly Certificate[] {
    return this.#bySubject.get(canonicalName(subject)) ?? [];
  }

  has({ subject, der }: Certificate): boolean {
    return this.named(subject).some((each) => each.der === der || equalBytes(each.der, der));
  }
}

/** Sorted by their bytes, so that the order in which they came decides nothing. */
export function distinctInOrder<Item extends { readonly der: Uint8Array }>(
  items: readonly Item[],
): Item[] {
  return [...items]
    .sort((a, b) => compareBytes(a.der, b.der))
    .filter(({ der }, at, sorted) => at === 0 || !equalBytes(der, (sorted[at - 1] as Item).der));
}

/** Keys that are trusted by themselves, each once. */
export class KeyPool {
  readonly #byBytes = new Map<string, Key>();
  readonly #byIdentifier = once(
    () =>
      new Map(
        Array.from(this.#byBytes.values(), (key) => [latin1(keyIdentifierOf(key)), key.bytes]),
      ),
  );

  constructor(publicKeys: readonly Bytes[]) {
    for (const publicKey of publicKeys) {
      const { scheme, bytes } = toKey(publicKey, 'publicKey');
      this.#byBytes.set(latin1(bytes), { scheme, bytes: copy(bytes) });
    }
  }

  get size(): number {
    return this.#byBytes.size;
  }

  get all(): Uint8Array[] {
    return Array.from(this.#byBytes.values(), ({ bytes }) => bytes);
  }

  /** The pool's own copy of a key, if it has that key. */
  find(publicKey: Uint8Array): Uint8Array | undefined {
    return this.#byBytes.get(latin1(publicKey))?.bytes;
  }

  withIdentifier(keyIdentifier: Uint8Array): Uint8Array | undefined {
    return this.#byIdentifier().get(latin1(keyIdentifier));
  }
}
