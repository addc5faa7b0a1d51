import { checkOptions } from '../arguments/options.ts';
import type { Encoded } from '../formats/items.ts';
import { checkReadingOptions, type ReadingOptions } from './digest.ts';
import { readEnvelope } from './envelope.ts';
import { QUESTION_OPTIONS, type Question, type QuestionOptions, readQuestion } from './question.ts';
import { type DocumentSource, withReader } from './source.ts';
import {
  closest,
  judgeDocument,
  onePerKey,
  placesOf,
  settle,
  type VerifiedDocument,
} from './verdicts.ts';

/** Exactly one of `publicKey`, `publicKeys` and `trust` is needed. */
export interface VerifyDocumentOptions extends QuestionOptions, ReadingOptions {}

type Outcome = PromiseSettledResult<VerifiedDocument>;

/** What `verifySigners` found of one signer. */
export type SignerResult = Outcome & {
  /** Its signatures, as indexes into the `signers` of `readSignature`. None if it is unreadable. */
  readonly places: number[];
};

/**
 * Describes a signer that meets the options. If none does, it rejects with the worst fault of the
 * one that came closest.
 *
 * @param source The document, of any size. It is read at most once, and then closed.
 * @param signature A detached CMS signature, as DER, BER or PEM.
 * @param options Exactly one of `publicKey`, `publicKeys` and `trust`, and optionally
 *   `expectedSubject`, `chain`, `crls`, `timestampTrust`, `at`, `allowClassical`,
 *   `allowPrehash`, `onProgress` and `signal`.
 * @throws `ERR_DOCUMENT_CHANGED` if the right party signed, but another document.
 * @throws `ERR_WRONG_SIGNER` if another key signed, or another subject than the expected one.
 * @throws `ERR_BAD_SIGNATURE` if the signature names this key, but does not match it.
 * @throws `ERR_NO_CERTIFICATE` with `trust`, if it does not carry its signer's certificate.
 * @throws `ERR_KEY_USAGE` if that certificate is not for signing documents.
 * @throws `ERR_UNTRUSTED_CERTIFICATE`, or another code of `verifyCertificate`, for a bad chain.
 * @throws `ERR_BAD_TIMESTAMP` with `timestampTrust`, unless the signer has a good time-stamp.
 * @throws `ERR_SIGNATURE_POLICY` unless it has 1 to 16 signers, no content and sound attributes.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if it is damaged, or not Picnic's.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_KEY` for a bad source, option or key.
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
    const { question, reading } = readOptions(options);
    const envelope = readEnvelope(signature);
    const [verdicts = []] = await judgeDocument(reader, envelope, [question], reading);
    const outcome = settle(closest(verdicts, envelope, question));
    if (outcome.status === 'rejected') {
      throw outcome.reason;
    }
    return outcome.value;
  });
}

/**
 * Judges each signer alone, as `verifyDocument` would, and gives the results as
 * `Promise.allSettled` does. Anyone can add or remove a signer, so look for those that you need:
 * their number and their order prove nothing.
 *
 * @param source The document, of any size. It is read at most once, and then closed.
 * @param signature A detached CMS signature, as DER, BER or PEM.
 * @param options Those of `verifyDocument`.
 * @returns One result for each signer. Two genuine signatures by one key are one signer.
 * @throws `ERR_INVALID_FORMAT` if the signature is damaged as a whole.
 * @throws `ERR_SIGNATURE_POLICY` unless it has 1 to 16 signers and no content.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_KEY` for a bad source, option or key.
 * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
 * @throws The `signal`'s reason, or the error of the source or of `onProgress`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifySigners } from 'picnic-pq/document';
 *
 * const [alice, bob] = [keygen(), keygen()];
 * const contract = new Blob(['Alice pays Bob 10.']);
 * const addTo = await signDocument(contract, { secretKey: alice.secretKey });
 * const signature = await signDocument(contract, { secretKey: bob.secretKey, addTo });
 *
 * const results = await verifySigners(contract, signature, { publicKey: bob.publicKey });
 * results.map(({ status }) => status).sort(); // => ['fulfilled', 'rejected']
 * ```
 */
export function verifySigners(
  source: DocumentSource,
  signature: Encoded,
  options: VerifyDocumentOptions,
): Promise<SignerResult[]> {
  return withReader(source, async (reader) => {
    const { question, reading } = readOptions(options);
    const [verdicts = []] = await judgeDocument(
      reader,
      readEnvelope(signature),
      [question],
      reading,
    );
    return onePerKey(verdicts).map((each) => ({
      ...settle(each),
      places: placesOf(each, verdicts),
    }));
  });
}

/** Answers each question as `verifyDocument` would, with one reading of the document. */
export function verifyEach(
  source: DocumentSource,
  signature: Encoded,
  options: QuestionOptions[],
  reading: ReadingOptions = {},
): Promise<Outcome[]> {
  return withReader(source, async (reader) => {
    const questions = options.map(readQuestion);
    const envelope = readEnvelope(signature);
    const answers = await judgeDocument(reader, envelope, questions, reading);
    return questions.map((question, at) => settle(closest(answers[at] ?? [], envelope, question)));
  });
}

function readOptions(options: VerifyDocumentOptions): {
  question: Question;
  reading: ReadingOptions;
} {
  const checked = checkOptions(options, [...QUESTION_OPTIONS, 'onProgress', 'signal']);
  const question = readQuestion(checked);
  checkReadingOptions(checked);
  return { question, reading: checked };
}
