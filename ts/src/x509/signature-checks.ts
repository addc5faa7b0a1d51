/** The Picnic signatures of one verification. They are what costs time, so they are rationed. */

import { PicnicError } from '../errors.ts';
import { latin1 } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { isSignedBy, type Signed } from '../formats/signature.ts';

const MAX_CHECKS = 64;
/** Anyone can send checks that fail. The likeliest path is tried first, so honest files have few. */
const MAX_WASTED_CERTIFICATES = 4;

export class SignatureChecks {
  readonly #allowPrehash: boolean;
  readonly #verdicts = new Map<Signed, Map<string, boolean>>();
  readonly #wasted = new Set<Certificate>();
  #count = 0;

  constructor(allowPrehash: boolean) {
    this.#allowPrehash = allowPrehash;
  }

  /** Whether the key in `signer` made the signature. Each key is tried once. */
  isSignedBy(signed: Signed, { key: { publicKey } }: Certificate): boolean {
    if (!publicKey) {
      return false;
    }
    const verdicts = this.#verdicts.get(signed) ?? new Map<string, boolean>();
    this.#verdicts.set(signed, verdicts);
    const key = latin1(publicKey);
    if (!verdicts.has(key)) {
      this.#spend();
      verdicts.set(key, isSignedBy(signed, publicKey, this.#allowPrehash));
    }
    return verdicts.get(key) === true;
  }

  /** Notes a certificate that was checked in vain. */
  waste(certificate: Certificate): void {
    this.#wasted.add(certificate);
  }

  #spend(): void {
    if (this.#count >= MAX_CHECKS || this.#wasted.size > MAX_WASTED_CERTIFICATES) {
      throw new PicnicError(
        'ERR_PATH_TOO_LONG',
        `No path to a root was found within ${MAX_CHECKS} signatures and ` +
          `${MAX_WASTED_CERTIFICATES} false certificates.`,
      );
    }
    this.#count++;
  }
}
