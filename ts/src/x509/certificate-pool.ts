import { compareBytes, equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { canonicalName } from '../formats/names/matching.ts';
import type { Name } from '../formats/names/name.ts';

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
