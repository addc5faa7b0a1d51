/** The signatures of one search for a path. They are what costs time, so they are rationed. */

import { latin1 } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import type { Certificate } from '../formats/certificate.ts';
import type { PublicKeyInfo } from '../formats/public-key-info.ts';
import { isPicnicSignature, isSignedBy, type Signed } from '../formats/signature.ts';
import { isSignedByClassicalKey } from './classical.ts';

const MAX_CHECKS = 64;
/** Anyone can send checks that fail. The likeliest path is tried first, so honest files have few. */
const MAX_WASTED_CERTIFICATES = 4;

export interface SignaturePolicy {
  readonly allowPrehash: boolean;
  readonly allowClassical: boolean;
  /** For each key that was tried. The searches of one call share them, as signers share CAs. */
  readonly verdicts: Map<Signed, Map<string, boolean>>;
}

export class SignatureChecks {
  readonly #policy: SignaturePolicy;
  readonly #wasted = new Set<Certificate>();
  #count = 0;

  constructor(policy: SignaturePolicy) {
    this.#policy = policy;
  }

  /** Whether the key in `signer` made the signature. Each key is tried once. */
  async isSignedBy(signed: Signed, { key }: Certificate): Promise<boolean> {
    if (!key.publicKey && (!this.#policy.allowClassical || isPicnicSignature(signed.algorithm))) {
      return false;
    }
    const verdicts = this.#policy.verdicts.get(signed) ?? new Map<string, boolean>();
    this.#policy.verdicts.set(signed, verdicts);
    const name = latin1(key.publicKey ?? key.der);
    if (!verdicts.has(name)) {
      this.#spend();
      verdicts.set(name, await isSignedByAnyKey(signed, key, this.#policy.allowPrehash));
    }
    return verdicts.get(name) === true;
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

export async function isSignedByAnyKey(
  signed: Signed,
  key: PublicKeyInfo,
  allowPrehash: boolean,
): Promise<boolean> {
  return key.publicKey
    ? isSignedBy(signed, key.publicKey, allowPrehash)
    : isSignedByClassicalKey(signed, key);
}
