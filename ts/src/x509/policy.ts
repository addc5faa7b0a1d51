/** What a verifier trusts and accepts. */

import { checkDate, checkFlag, checkList } from '../arguments/checks.ts';
import type { Certificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { type RevocationList, readRevocationList } from '../formats/revocation-list.ts';
import { readAll } from '../formats/select.ts';
import { parseRoots } from './certificates.ts';
import type { SignaturePolicy } from './signature-checks.ts';
import type { TrustOptions } from './types.ts';

export const TRUST_OPTIONS = ['trust', 'crls', 'at', 'allowPrehash', 'allowClassical'] as const;

export interface Policy extends SignaturePolicy {
  readonly roots: Certificate[];
  /** Undefined if revocation is not checked. */
  readonly lists: RevocationList[] | undefined;
  /** An issuer then needs no list, but one that is given is held to every rule. */
  readonly areListsOptional?: boolean;
  readonly at: Date;
  /** When a time-stamp shows that the key was used. The chain is then judged at this time. */
  readonly provenTime?: Date | undefined;
}

export function readPolicy(options: TrustOptions): Policy {
  const { trust, crls, at = new Date() } = options;
  return {
    roots: parseRoots(trust, 'trust'),
    lists: crls === undefined ? undefined : parseLists(crls),
    at: new Date(checkDate(at, 'at')),
    allowPrehash: checkFlag(options.allowPrehash, 'allowPrehash'),
    allowClassical: checkFlag(options.allowClassical, 'allowClassical'),
    verdicts: new Map(),
  };
}

function parseLists(files: readonly Encoded[]): RevocationList[] {
  return checkList(files, 'crls', 'PEM or DER')
    .flatMap((file) => readAll(file, 'crls', 'revocation list'))
    .map(readRevocationList);
}
