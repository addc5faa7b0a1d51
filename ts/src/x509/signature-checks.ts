/** The signatures on certificates and CRLs. They are what costs time. */

import { latin1 } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import type { PublicKeyInfo } from '../formats/keys/public-key-info.ts';
import {
  acceptedPrehash,
  isPicnicSignature,
  isSignedBy,
  type Signed,
  type Verifying,
} from '../formats/signature.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { isSignedByClassicalKey } from './classical-signatures.ts';

const MAX_CHECKS = 64;
/** Anyone can send checks that fail. The likeliest path is tried first, so honest files have few. */
const MAX_WASTED_CERTIFICATES = 4;

export interface SignaturePolicy extends Verifying {
  readonly allowClassical: boolean;
}

/**
 * The result of each check, by the key that was tried. It is kept for as long as the certificate or
 * CRL is, which in a trust store is across calls. Calls that overlap share one check.
 */
const verdicts = new WeakMap<Signed, Map<string, Promise<boolean>>>();

/** Whether the key made the signature. An algorithm that we refuse is an error. */
export async function isSignedByKey(
  signed: Signed,
  key: PublicKeyInfo,
  policy: SignaturePolicy,
): Promise<boolean> {
  const { allowPrehash, allowClassical } = policy;
  if (key.publicKey) {
    acceptedPrehash(signed.algorithm, allowPrehash);
  } else if (!allowClassical || isPicnicSignature(signed.algorithm)) {
    return false;
  }
  const known = verdicts.get(signed) ?? new Map<string, Promise<boolean>>();
  const name = nameOf(key);
  const verdict = known.get(name) ?? isSignedByAnyKey(signed, key, policy);
  verdicts.set(signed, known.set(name, verdict));
  try {
    return await verdict;
  } catch (error) {
    // A lack of memory is no verdict.
    known.delete(name);
    throw error;
  }
}

export async function isSignedByAnyKey(
  signed: Signed,
  key: PublicKeyInfo,
  verifying: Verifying,
): Promise<boolean> {
  return key.publicKey
    ? isSignedBy(signed, key.publicKey, verifying)
    : isSignedByClassicalKey(signed, key);
}

/**
 * Limits the signature checks of one search for a path, whose certificates a stranger may have
 * chosen.
 */
export class SignatureChecks {
  readonly #policy: SignaturePolicy;
  readonly #tried = new Map<Signed, Set<string>>();
  readonly #wasted = new Set<Certificate>();
  readonly #misguessed = new Set<Certificate>();
  #count = 0;
  #exhaustion: PicnicError | undefined;

  constructor(policy: SignaturePolicy) {
    this.#policy = policy;
  }

  get count(): number {
    return this.#count;
  }

  get isExhausted(): boolean {
    return this.#exhaustion !== undefined;
  }

  /** A verdict that is remembered counts too, so that no earlier call changes this one's outcome. */
  async isSignedBy(signed: Signed, { key }: Certificate): Promise<boolean> {
    const keys = this.#tried.get(signed) ?? new Set<string>();
    if (!keys.has(nameOf(key))) {
      this.#spend();
      this.#tried.set(signed, keys.add(nameOf(key)));
    }
    return isSignedByKey(signed, key, this.#policy);
  }

  /**
   * Notes a certificate that was checked in vain. `wasGuess` says that it names another key than the
   * one that was tried. That is no sign of a forgery, as a CA keeps its name when it changes its key.
   */
  waste(certificate: Certificate, { wasGuess = false } = {}): void {
    (wasGuess ? this.#misguessed : this.#wasted).add(certificate);
  }

  /** After a few wrong guesses, key identifiers are believed. */
  get mayGuess(): boolean {
    return this.#misguessed.size < MAX_WASTED_CERTIFICATES;
  }

  #spend(): void {
    if (this.#count >= MAX_CHECKS || this.#wasted.size > MAX_WASTED_CERTIFICATES) {
      this.#exhaustion ??= new PicnicError(
        'ERR_PATH_TOO_LONG',
        `No path to a root was found within ${MAX_CHECKS} signatures and ` +
          `${MAX_WASTED_CERTIFICATES} false certificates.`,
      );
      throw this.#exhaustion;
    }
    this.#count++;
  }
}

function nameOf({ publicKey, der }: PublicKeyInfo): string {
  return latin1(publicKey ?? der);
}
