/** What a verifier asks of a signer, from its options. */

import { type Bytes, copy } from '../arguments/bytes.ts';
import { checkDate, checkFlag, checkList } from '../arguments/checks.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidArgument } from '../errors.ts';
import type { Encoded } from '../formats/items.ts';
import { parseName } from '../formats/names/parse.ts';
import { parseCertificates, parseRoots } from '../x509/certificates.ts';
import { readPolicy, TRUST_OPTIONS } from '../x509/policy.ts';
import type { TrustOptions } from '../x509/types.ts';
import { byKeys, byRoots, type Judge } from './judges.ts';
import type { Stamp, StampPolicy } from './stamps.ts';

const MAX_KEYS = 1024;

export const QUESTION_OPTIONS = [
  'publicKey',
  'publicKeys',
  ...TRUST_OPTIONS,
  'chain',
  'expectedSubject',
  'timestampTrust',
] as const;

export interface QuestionOptions extends Omit<TrustOptions, 'trust'> {
  /** The raw key that must have signed. No certificate is then checked. */
  publicKey?: Bytes | undefined;
  /** Up to 1024 raw keys, of which any may have signed. The result says which. */
  publicKeys?: readonly Bytes[] | undefined;
  /** Root certificates. The signature must carry a certificate that leads to one of them. */
  trust?: TrustOptions['trust'] | undefined;
  /** With `trust`: certificates that the signature does not carry. They are not trusted. */
  chain?: readonly Encoded[] | undefined;
  /** With `trust`: the one name, of all that the roots vouch for, that must have signed. */
  expectedSubject?: string | undefined;
  /** Roots of time-stamping authorities. The signer needs a stamp, and is judged at its time. */
  timestampTrust?: readonly Encoded[] | undefined;
}

export interface Question extends Judge {
  /** Undefined if no time-stamp is needed. */
  readonly stampPolicy: StampPolicy | undefined;
}

export function readQuestion(options: QuestionOptions): Question {
  const { publicKey, publicKeys, trust, expectedSubject, timestampTrust } = options;
  if ([publicKey, publicKeys, trust].filter((each) => each !== undefined).length !== 1) {
    throw invalidArgument('Pass exactly one of publicKey, publicKeys and trust.');
  }
  const policy = trust === undefined ? undefined : readPolicy({ ...options, trust });
  const at = new Date(checkDate(options.at ?? new Date(), 'at'));
  const allowPrehash = checkFlag(options.allowPrehash, 'allowPrehash');
  const judge = policy
    ? byRoots(
        policy,
        expectedSubject === undefined ? undefined : parseName(expectedSubject, 'expectedSubject'),
        parseCertificates(options.chain ?? [], 'chain'),
      )
    : byKeys(readKeys(options), allowPrehash);
  const roots =
    timestampTrust === undefined ? undefined : parseRoots(timestampTrust, 'timestampTrust');
  const terms = { lists: policy?.lists, at, allowPrehash, forgeries: new Set<Stamp>() };
  return { ...judge, stampPolicy: roots && { roots, ...terms } };
}

function readKeys(options: QuestionOptions): Key[] {
  const { publicKey, publicKeys = [publicKey], expectedSubject, chain, crls } = options;
  if (expectedSubject !== undefined) {
    throw invalidArgument('expectedSubject needs trust: a bare public key has no name.');
  }
  if ((chain ?? crls) !== undefined || checkFlag(options.allowClassical, 'allowClassical')) {
    throw invalidArgument('chain, crls and allowClassical need trust: a bare key has no chain.');
  }
  const keys = checkList(publicKeys, 'publicKeys', 'raw keys');
  if (keys.length === 0 || keys.length > MAX_KEYS) {
    throw invalidArgument(`publicKeys must hold 1 to ${MAX_KEYS} keys.`);
  }
  return keys.map((each) => {
    const { scheme, bytes } = toKey(each, 'publicKey');
    return { scheme, bytes: copy(bytes) };
  });
}
