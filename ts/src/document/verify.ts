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
  /** The raw key that must have signed. No certificate is then read. */
  publicKey?: Bytes | undefined;
  /** Root certificates. The signature must carry a certificate that leads to one of them. */
  trust?: TrustOptions['trust'] | undefined;
  /** With `trust`: the one name, of all that the roots vouch for, that must have signed. */
  expectedSubject?: string | undefined;
}

/** Who signed a document. */
export interface VerifiedDocument {
  /** The signer's raw key. */
  readonly publicKey: FreshBytes;
  /** Only with `trust`, and from the verified chain. */
  readonly subject?: string;
  /** The signer chose this, and nothing checks it. */
  readonly claimedSigningTime?: Date;
}

/**
 * Rejects, with the worst of its faults, unless the signature is good.
 *
 * @param source The document, of any size. It is read at most once, and then closed.
 * @param signature A detached CMS signature, as DER, BER or PEM.
 * @param options Exactly one of `publicKey` and `trust`, and optionally `expectedSubject`, `at`,
 *   `allowPrehash`, `onProgress` and `signal`.
 * @throws `ERR_DOCUMENT_CHANGED` if the right party signed, but another document.
 * @throws `ERR_WRONG_SIGNER` if another key signed, or another subject than the expected one.
 * @throws `ERR_BAD_SIGNATURE` if the signature names this key, but does not match it.
 * @throws `ERR_NO_CERTIFICATE` with `trust`, if it does not carry its signer's certificate.
 * @throws `ERR_KEY_USAGE` if that certificate is not for signing documents.
 * @throws `ERR_UNTRUSTED_CERTIFICATE`, or another code of `verifyCertificate`, for a bad chain.
 * @throws `ERR_SIGNATURE_POLICY` unless it has one signer, no content and sound signed attributes.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if it is damaged, or not Picnic's.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_KEY` for a bad source, option or `publicKey`.
 * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
 * @throws The `signal`'s reason, or the error of the source or of `onProgress`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifyDocument } from 'picnic-pq/document';
 *
 * const { secretKey, publicKey } = keygen();
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey });
 * await verifyDocument(new Blob(['Pay 10.']), signature, { publicKey });
 *
 * const forged = verifyDocument(new Blob(['Pay 99.']), signature, { publicKey });
 * await forged.catch((error) => error.code); // => 'ERR_DOCUMENT_CHANGED'
 * ```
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
