/** A document and its signature as one file (`.p7m`). The signed bytes are the same in both forms. */

import { type Bytes, type FreshBytes, join, toBytes, unshared } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import {
  type Attached,
  inMemory,
  type RandomAccess,
  readAttached,
} from '../formats/cms/attached.ts';
import { encodeAround, partsOf, readSignedData } from '../formats/cms/signed-data.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { readOne } from '../formats/files/select-items.ts';
import { MAX_ENCODED_BYTES } from '../formats/limits.ts';
import { invalidFormat } from '../formats/refusals.ts';
import { unlessAborted } from '../runtime/abort.ts';
import { isBlob, rememberedDigests } from './blob.ts';
import { checkIsOver, readableSigners, readDetachedSignature } from './detached-signature.ts';
import { checkReadingOptions, digestsOf, READING_OPTIONS, type ReadingOptions } from './digest.ts';
import type { VerifiedDocument } from './results.ts';
import { withReader } from './source.ts';
import { type VerifyDocumentOptions, verifyDocument } from './verify.ts';

/** The two parts of a `.p7m`. Neither has been checked. */
export interface DetachedDocument {
  /** The document. Until it is verified, anyone may have changed it. */
  readonly document: Blob;
  /** A detached signature, as `verifyDocument` takes it. */
  readonly signature: FreshBytes;
}

/** A document that has verified, and who signed it. */
export interface OpenedDocument extends VerifiedDocument {
  /** The bytes that were signed. */
  readonly document: Blob;
}

/**
 * Makes one file (`.p7m`) of a document and its signature. It needs no key, and copies no `Blob`.
 *
 * @param document A `Blob` of any size, or bytes. It is hashed, unless it is a `Blob` that was just signed.
 * @param signature A CMS signature over it, as DER, BER or PEM.
 * @param options `pool`, `onProgress` and `signal`, for the hashing.
 * @throws `ERR_DOCUMENT_CHANGED` if the signature is over another document. Its signers are not verified.
 * @throws `ERR_INVALID_FORMAT`, `ERR_SIGNATURE_POLICY` or `ERR_UNSUPPORTED_ALGORITHM` for a
 *   signature that `readSignature` refuses.
 * @throws `ERR_INVALID_ARGUMENT` for a document that is neither a `Blob` nor bytes, or a bad option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { attachDocument, openDocument, signDocument } from 'picnic-pq/document';
 *
 * const { secretKey, publicKey } = keygen();
 * const contract = new Blob(['Pay 10.']);
 * const file = await attachDocument(contract, await signDocument(contract, { secretKey }));
 * await (await openDocument(file, { publicKey })).document.text(); // => 'Pay 10.'
 * ```
 */
export async function attachDocument(
  document: Blob | Bytes,
  signature: Encoded,
  options: ReadingOptions = {},
): Promise<Blob> {
  const checked = checkOptions(options, READING_OPTIONS);
  checkReadingOptions(checked);
  const blob = toBlob(document, 'The document');
  const detached = readDetachedSignature(signature);
  const algorithms = readableSigners(detached).map(({ digestAlgorithm }) => digestAlgorithm);
  const known = rememberedDigests(blob);
  checkIsOver(
    detached,
    known && algorithms.every((name) => known.has(name))
      ? known
      : await withReader(blob, (reader) => digestsOf(reader, algorithms, checked)),
  );
  const [head, tail] = encodeAround(partsOf(detached.signedData), blob.size);
  return new Blob([join(head), blob, join(tail)], { type: 'application/pkcs7-mime' });
}

/**
 * Takes a `.p7m` apart, **without checking it**. Use it to add a signer, a time-stamp or CRLs to a
 * large one, or for `verifySigners`.
 *
 * @param file A `Blob` or bytes, in DER or BER of any size, or in PEM of up to 16 MiB.
 * @throws `ERR_INVALID_FORMAT` if it is damaged, or holds no document.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither a `Blob` nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { attachDocument, detachDocument, signDocument } from 'picnic-pq/document';
 *
 * const contract = new Blob(['Pay 10.']);
 * const signature = await signDocument(contract, { secretKey: keygen().secretKey });
 * (await detachDocument(await attachDocument(contract, signature))).signature; // => signature
 * ```
 */
export async function detachDocument(file: Blob | Bytes): Promise<DetachedDocument> {
  const blob = toBlob(file, 'The file');
  const attached = await findAttached({
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
  });
  if (!attached) {
    throw invalidFormat(
      'The file holds no document. Verify a detached signature beside its document.',
    );
  }
  const { signature, start, size, chunks } = attached;
  if (start !== undefined) {
    return { document: blob.slice(start, start + size), signature };
  }
  const parts: Blob[] = [];
  for await (const chunk of chunks()) {
    parts.push(new Blob([chunk as FreshBytes]));
  }
  return { document: new Blob(parts), signature };
}

/**
 * Verifies a `.p7m`, and only then gives out its document.
 *
 * @param file A `Blob` or bytes, in DER or BER of any size, or in PEM of up to 16 MiB.
 * @param options Those of `verifyDocument`.
 * @throws `ERR_INVALID_FORMAT` if it is damaged, or holds no document.
 * @throws `ERR_DOCUMENT_CHANGED`, or any other code of `verifyDocument`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { attachDocument, openDocument, signDocument } from 'picnic-pq/document';
 *
 * const { secretKey, publicKey } = keygen();
 * const contract = new Blob(['Pay 10.']);
 * const signature = await signDocument(contract, { secretKey, description: 'Contract 7' });
 * (await openDocument(await attachDocument(contract, signature), { publicKey })).description; // => 'Contract 7'
 * ```
 */
export async function openDocument(
  file: Blob | Bytes,
  options: VerifyDocumentOptions,
): Promise<OpenedDocument> {
  const signal = options?.signal;
  checkReadingOptions({ signal });
  const { document, signature } = await unlessAborted(detachDocument(file), signal);
  return { document, ...(await verifyDocument(document, signature, options)) };
}

/** Also reads text, such as PEM. Undefined for a detached signature. Any other file is refused. */
export async function findAttached(file: RandomAccess): Promise<Attached | undefined> {
  const attached = await readAttached(file);
  if (attached) {
    return attached;
  }
  if (file.size > MAX_ENCODED_BYTES) {
    throw invalidFormat(
      `It is not a signed document in DER or BER, and is over ${MAX_ENCODED_BYTES / 2 ** 20} MiB, ` +
        'too large to be a signature of any other form.',
    );
  }
  const decoded = readOne(await file.read(0, file.size), 'The signature', 'signature');
  const inText = await readAttached(inMemory(decoded.encoded));
  if (!inText && readSignedData(decoded).content) {
    throw decoded.damaged('its document is not where it belongs');
  }
  return inText && { ...inText, start: undefined };
}

/** Bytes are copied, so that what is given out is what was checked. */
function toBlob(value: Blob | Bytes, name: string): Blob {
  if (isBlob(value) && !Number.isFinite(value.size)) {
    throw invalidArgument(`${name} is a Blob of unknown size. Pass its bytes instead.`);
  }
  return isBlob(value)
    ? value
    : new Blob([unshared(toBytes(value, `${name}, if it is no Blob,`)) as FreshBytes]);
}
