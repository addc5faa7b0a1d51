import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkDate, checkFlag } from '../arguments/checks.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Encoded } from '../formats/items.ts';
import { parseName } from '../formats/names/parse.ts';
import { readPolicy } from '../x509/chain.ts';
import { isWorse } from '../x509/faults.ts';
import type { TrustOptions } from '../x509/types.ts';
import { checkReadingOptions, digestOf, type ReadingOptions } from './digest.ts';
import { readEnvelope } from './envelope.ts';
import { byKey, byRoots, type Judge } from './judges.ts';
import { type DocumentSource, withReader } from './source.ts';

/** Exactly one of `publicKey` and `trust` is needed. */
export interface VerifyDocumentOptions extends Omit<TrustOptions, 'trust'>, ReadingOptions {
  publicKey?: Bytes | undefined;
  trust?: TrustOptions['trust'] | undefined;
  /** With `trust`: the one name, of all that the roots vouch for, that must have signed. */
  expectedSubject?: string | undefined;
}

export interface VerifiedDocument {
  readonly publicKey: FreshBytes;
  /** Only with `trust`, and from the verified chain. */
  readonly subject?: string;
  /** The signer chose this, and nothing checks it. */
  readonly claimedSigningTime?: Date;
}

/**
 * Rejects, with the worst of its faults, unless the signature is good. The source is read at most
 * once, and then closed.
 */
export function verifyDocument(
  source: DocumentSource,
  signature: Encoded,
  options: VerifyDocumentOptions,
): Promise<VerifiedDocument> {
  return withReader(source, async (reader) => {
    const checked = checkOptions(options, [
      'publicKey',
      'trust',
      'expectedSubject',
      'at',
      'allowPrehash',
      'onProgress',
      'signal',
    ]);
    const judge = judgeFor(checked);
    checkReadingOptions(checked);
    const envelope = readEnvelope(signature);
    const { digest, signingTime } = envelope.claims;
    // The signer comes first, so that a signature by the wrong party costs no reading.
    const { signer, fault } = await judge(envelope);
    if (fault && isWorse(fault.code, 'ERR_DOCUMENT_CHANGED')) {
      throw fault;
    }
    if (!equalBytes(await digestOf(reader, envelope.digestAlgorithm, checked), digest)) {
      throw new PicnicError(
        'ERR_DOCUMENT_CHANGED',
        'The document has changed since it was signed, or the signature is for another one.',
      );
    }
    if (fault) {
      throw fault;
    }
    return signingTime ? { claimedSigningTime: signingTime, ...signer } : signer;
  });
}

function judgeFor(options: VerifyDocumentOptions): Judge {
  const { publicKey, trust, expectedSubject, at, allowPrehash } = options;
  if ((publicKey === undefined) === (trust === undefined)) {
    throw invalidArgument('Pass exactly one of publicKey and trust.');
  }
  if (trust !== undefined) {
    return byRoots(
      readPolicy({ trust, at, allowPrehash }),
      expectedSubject === undefined ? undefined : parseName(expectedSubject, 'expectedSubject'),
    );
  }
  if (expectedSubject !== undefined) {
    throw invalidArgument('expectedSubject needs trust: a bare public key has no name.');
  }
  checkDate(at ?? new Date(), 'at');
  return byKey(toKey(publicKey, 'publicKey'), checkFlag(allowPrehash, 'allowPrehash'));
}
