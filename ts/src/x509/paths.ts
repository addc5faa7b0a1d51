/** Lists the ways in which names link a certificate to a root (RFC 4158). It checks no signature. */

import { latin1 } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { refusal } from './faults.ts';

/** Certificates that all bear one name could otherwise be chained in countless ways. */
const MAX_STEPS = 10_000;
const MAX_PATHS = 256;
const MAX_LENGTH = 64;
/** Enough to tell other algorithms' keys apart, which may be of any size. */
const KEY_TAIL_BYTES = 128;

/** From the certificate in question to a root. */
export type Path = Certificate[];

interface Issuer {
  readonly certificate: Certificate;
  readonly isRoot: boolean;
  /** Its key and its name. A path never needs these twice (section 2.4.2). */
  readonly identity: string;
}

/** There is at least one, and the likeliest comes first. `others` are not trusted. */
export function pathsByName(
  leaves: Certificate[],
  roots: Certificate[],
  others: Certificate[],
): Path[] {
  const search = new PathSearch(roots, others);
  for (const leaf of leaves) {
    if (roots.some(({ der }) => equalBytes(der, leaf.der))) {
      search.paths.push([leaf]);
    } else {
      search.extend([leaf]);
    }
  }
  if (search.paths.length === 0) {
    throw search.failure(leaves[0] as Certificate);
  }
  return search.paths
    .map((path) => ({ path, doubts: doubtsAbout(path) }))
    .sort((a, b) => a.doubts - b.doubts)
    .map(({ path }) => path);
}

class PathSearch {
  readonly paths: Path[] = [];
  readonly #issuersByName = new Map<string, Issuer[]>();
  readonly #onPath = new Set<string>();
  #steps = 0;
  #deadEnd: Certificate | undefined;

  constructor(roots: Certificate[], others: Certificate[]) {
    for (const [index, certificate] of [...roots, ...others].entries()) {
      const name = canonicalName(certificate.subject);
      const { publicKey, bits } = certificate.key;
      const identity = latin1(publicKey ?? bits.subarray(-KEY_TAIL_BYTES)) + name;
      const issuers = this.#issuersByName.get(name) ?? [];
      issuers.push({ certificate, isRoot: index < roots.length, identity });
      this.#issuersByName.set(name, issuers);
    }
  }

  extend(path: Path): void {
    const last = path.at(-1) as Certificate;
    const named = this.#issuersByName.get(canonicalName(last.issuer)) ?? [];
    this.#steps += named.length;
    if (this.#steps > MAX_STEPS || path.length > MAX_LENGTH) {
      return;
    }
    const doubt = ({ certificate }: Issuer) => doubtAbout(last, certificate);
    for (const { certificate, isRoot, identity } of [...named].sort(
      (a, b) => doubt(a) - doubt(b),
    )) {
      if (this.paths.length >= MAX_PATHS) {
        return;
      }
      if (isRoot) {
        this.paths.push([...path, certificate]);
      } else if (certificate !== path[0] && !this.#onPath.has(identity)) {
        this.#onPath.add(identity);
        this.extend([...path, certificate]);
        this.#onPath.delete(identity);
      }
    }
    this.#deadEnd ??= last;
  }

  failure(leaf: Certificate): PicnicError {
    if (this.#steps > MAX_STEPS) {
      return refusal('ERR_PATH_TOO_LONG', leaf, `leads to no root within ${MAX_STEPS} steps`);
    }
    const last = this.#deadEnd ?? leaf;
    const fault = `was issued by "${formatName(last.issuer)}", which leads to no trusted root`;
    return refusal('ERR_UNTRUSTED_CERTIFICATE', last, fault);
  }
}

function doubtsAbout(path: Path): number {
  return path
    .slice(1)
    .reduce((sum, issuer, at) => sum + doubtAbout(path[at] as Certificate, issuer), 0);
}

/** Section 3.5.12: key identifiers that differ make a link unlikely, but do not rule it out. */
function doubtAbout(certificate: Certificate, issuer: Certificate): number {
  const wanted = certificate.extensions.issuerKeyIdentifier;
  const actual = issuer.extensions.keyIdentifier;
  return wanted && actual && !equalBytes(wanted, actual) ? 1 : 0;
}
