/** Finds the paths of genuine signatures from a certificate to a trust anchor (RFC 4158). */

import { latin1 } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { keyBytesOf } from '../formats/keys/public-key-info.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { asRefusal, isRefusal } from '../formats/refusals.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/x509/certificate.ts';
import { nameOfKey } from './certificate-info.ts';
import { isAuthority, isSelfIssued, namesAnotherKey, seemsIssuedBy } from './certificate-roles.ts';
import { refusal } from './faults.ts';
import { type Link, Path, type PathInputs } from './path.ts';
import { notAnAuthority } from './path-rules.ts';
import type { SignatureChecks } from './signature-checks.ts';

/** Certificates that all bear one name could otherwise be chained in countless ways. */
const MAX_STEPS = 10_000;
const MAX_PATHS = 256;
const MAX_LENGTH = 64;
/** Enough to tell other algorithms' keys apart, which may be of any size. */
const KEY_TAIL_BYTES = 128;

type Certificates = Path['certificates'];

/** Paths are found by names alone. A signature is checked only when its path is asked for. */
export class PathBuilder {
  /** By their names, with the likeliest and strongest first. */
  readonly candidates: Path[] = [];
  readonly #inputs: PathInputs;
  readonly #checks: SignatureChecks;
  readonly #onPath = new Set<string>();
  #steps = 0;
  #deadEnd: Certificate | undefined;
  /** The likeliest path says most about the cause, but a search that was given up proves nothing. */
  #brokenLink: PicnicError | undefined;
  #limit: PicnicError | undefined;

  constructor(targets: readonly Certificate[], inputs: PathInputs, checks: SignatureChecks) {
    this.#inputs = inputs;
    this.#checks = checks;
    for (const target of targets) {
      const isPinned = inputs.anchors.has(target);
      if (isPinned) {
        this.candidates.push(new Path([target]));
      }
      if (!isPinned || !seemsIssuedBy(target, target)) {
        this.#extend([target]);
      }
    }
    sortLikeliestFirst(this.candidates);
  }

  /** Checks from the anchor down, so that only a key that has been vouched for is ever used. */
  async isGenuine(path: Path): Promise<boolean> {
    if (this.#checks.isExhausted) {
      return false;
    }
    for (const link of path.links) {
      const { certificate, issuer } = link;
      const isAnchor = issuer === path.anchor;
      const wasGuess = namesAnotherKey(certificate, issuer);
      const isSigned =
        (!wasGuess || this.#checks.mayGuess) &&
        (await this.#checks.isSignedBy(certificate.signed, issuer).catch(asRefusal));
      if (isRefusal(isSigned)) {
        this.#limit ??= isSigned.code === 'ERR_PATH_TOO_LONG' ? isSigned : undefined;
        this.#brokenLink ??= isSigned;
        return false;
      }
      if (!isSigned || !isAuthority(issuer, isAnchor)) {
        this.#checks.waste(certificate, { wasGuess });
        this.#brokenLink ??= isSigned
          ? notAnAuthority(issuer)
          : notSigned(link, isAnchor, this.#inputs);
        return false;
      }
    }
    return true;
  }

  /** Whether a limit ended the search, so that a path may have been missed. */
  get isGivenUp(): boolean {
    return this.#limit !== undefined || this.#checks.isExhausted;
  }

  /** Why none of the candidates was genuine. */
  get failure(): PicnicError {
    return this.#limit ?? this.#brokenLink ?? leadsNowhere(this.#deadEnd as Certificate);
  }

  #extend(certificates: Certificates): void {
    const last = certificates.at(-1) as Certificate;
    const { anchors, intermediates } = this.#inputs;
    const named = intermediates.flatMap((pool) => pool.named(last.issuer));
    const trusted = anchors.named(last.issuer);
    this.#steps += named.length + trusted.length;
    if (this.#steps > MAX_STEPS || this.candidates.length >= MAX_PATHS) {
      const fault = `leads to no root within ${MAX_STEPS} steps and ${MAX_PATHS} paths`;
      this.#limit ??= refusal('ERR_PATH_TOO_LONG', certificates[0], fault);
      return;
    }
    this.candidates.push(...trusted.map((anchor) => new Path([...certificates, anchor])));

    const doubt = (issuer: Certificate) => Number(namesAnotherKey(last, issuer));
    for (const issuer of named.sort((a, b) => doubt(a) - doubt(b))) {
      const identity = identityOf(issuer);
      const isNew = issuer !== certificates[0] && !this.#onPath.has(identity);
      if (isNew && certificates.length < MAX_LENGTH && !anchors.has(issuer)) {
        this.#onPath.add(identity);
        this.#extend([...certificates, issuer]);
        this.#onPath.delete(identity);
      }
    }
    this.#deadEnd ??= last;
  }
}

const identities = new WeakMap<Certificate, string>();

/** Its key and its name. A path never needs these twice (section 2.4.2). */
function identityOf(certificate: Certificate): string {
  const identity =
    identities.get(certificate) ??
    latin1(keyBytesOf(certificate.key).subarray(-KEY_TAIL_BYTES)) +
      canonicalName(certificate.subject);
  identities.set(certificate, identity);
  return identity;
}

/** A pinned certificate comes after its paths to a CA, which can show that it is not revoked. */
function sortLikeliestFirst(paths: Path[]): void {
  const ranks = new Map(paths.map((path) => [path, rankOf(path)]));
  paths.sort((a, b) => (ranks.get(a) as number) - (ranks.get(b) as number));
}

function rankOf({ links, isClassical }: Path): number {
  const doubts = links.filter(({ certificate, issuer }) => namesAnotherKey(certificate, issuer));
  return (isClassical ? MAX_LENGTH : 0) + (links.length === 0 ? 0.5 : doubts.length);
}

function leadsNowhere(last: Certificate): PicnicError {
  const cure = isSelfIssued(last)
    ? ''
    : '. If that is an intermediate CA, add its certificate to the chain';
  const fault = `was issued by "${formatName(last.issuer)}", which leads to no trusted root${cure}`;
  return refusal('ERR_UNTRUSTED_CERTIFICATE', last, fault);
}

function notSigned(
  { certificate, issuer }: Link,
  isAnchor: boolean,
  { allowClassical }: PathInputs,
): PicnicError {
  if (!issuer.key.publicKey && !allowClassical) {
    const fault =
      `would need a signature by an ${nameOfKey(issuer.key)} key, and only Picnic counts ` +
      'unless classical links are allowed';
    return refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
  }
  const { issuerKeyIdentifier } = certificate.extensions;
  if (issuerKeyIdentifier && equalBytes(issuerKeyIdentifier, ownKeyIdentifier(issuer))) {
    return refusal('ERR_BAD_SIGNATURE', certificate, 'was changed after it was signed');
  }
  const role = isAnchor ? 'trusted root' : 'CA';
  const name = formatName(issuer.subject);
  const fault = `was not signed by the ${role} named "${name}", but by another key`;
  const error = refusal('ERR_UNTRUSTED_CERTIFICATE', certificate, fault);
  if (isAnchor) {
    claimedAnchors.set(error, name);
  }
  return error;
}

const claimedAnchors = new WeakMap<PicnicError, string>();

/** The trust anchor's subject, if the fault is that another key signed in its name. */
export function anchorClaimedIn(fault: PicnicError): string | undefined {
  return claimedAnchors.get(fault);
}
