import type { FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import {
  encodeSignedData,
  partsOf,
  withCertificates,
  withSigner,
} from '../formats/cms/signed-data.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import type { DigestName } from '../formats/hashes.ts';
import { type CosignerKeyPair, signingCosigner } from '../formats/keys/cosigner.ts';
import {
  type SigningKey,
  type SigningKeyOptions,
  withSigningKey,
} from '../formats/keys/signing-key.ts';
import { parseCertificates } from '../formats/x509/certificate.ts';
import { threadsOf } from '../operations/concurrent.ts';
import { unlessAborted } from '../runtime/abort.ts';
import { checkDescription, SIGNING_DIGESTS } from './attributes.ts';
import { rememberDigests } from './blob.ts';
import { documentSignerFaults } from './cms-signer.ts';
import {
  checkIsOver,
  MAX_SIGNERS,
  readableSigners,
  readDetachedSignature,
} from './detached-signature.ts';
import { checkReadingOptions, digestsOf, READING_OPTIONS, type ReadingOptions } from './digest.ts';
import { MAX_CERTIFICATES } from './embedded.ts';
import { COSIGNER_DIGEST, newCosigner, newPairing } from './hybrid.ts';
import { newSigner, ownCertificate } from './new-signer.ts';
import { type DocumentSource, type Reader, withReader } from './source.ts';

/** The key that signs a document, and what goes with the signature. */
export interface SignDocumentOptions extends SigningKeyOptions, ReadingOptions {
  /**
   * The signer's certificate and any that link it to a trust anchor, up to 32. They are embedded in
   * the signature. Without them, it can be verified only by public key.
   */
  certificates?: readonly Encoded[] | undefined;
  /**
   * An earlier signature over the same document, to add this signer to. The result keeps its
   * signers, and its document if that is attached. There may be 16 signers in all.
   */
  addTo?: Encoded | undefined;
  /**
   * How the document is hashed. The default is `'shake256'`. `'kt256'` is several times as fast, but
   * only this package reads such a signature. `'sha512'` is for other tools that lack SHAKE256.
   */
  digest?: 'shake256' | 'sha512' | 'kt256' | undefined;
  /** Up to 4,096 bytes of text that is signed too, such as the document's name and version. */
  description?: string | undefined;
  /**
   * An Ed25519, ECDSA or ML-DSA key pair that signs too, for a hybrid signature. It always hashes
   * with SHA-512, which then also becomes the default `digest`.
   */
  cosigner?: CosignerKeyPair | undefined;
}

/**
 * Signs a document, in constant memory.
 *
 * @param source The document, of any size. It is read once, and then closed.
 * @param options One of `secretKey` and `signer`. The rest are optional.
 * @returns A detached CMS signature (`.p7s`), in DER.
 * @throws `ERR_INVALID_ARGUMENT` for a source that was read before or changes its length, a bad
 *   option, over 16 signers or 32 certificates, or unless there is exactly one key.
 * @throws `ERR_INVALID_KEY` if a key is malformed, or none of the certificates is for it.
 * @throws `ERR_KEY_USAGE` if its certificate is not for signing documents.
 * @throws `ERR_DOCUMENT_CHANGED` if `addTo` is over another document. Its signers are not verified.
 * @throws `ERR_INVALID_FORMAT` if a certificate is damaged, or a code of `readSignature` for `addTo`.
 * @throws `ERR_BAD_SIGNATURE` if a `signer`'s signature does not match its public key.
 * @throws The `signal`'s reason, or the error of the source, the `pool` or `onProgress`.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifyDocument } from 'picnic-pq/document';
 *
 * const { secretKey, publicKey } = keygen();
 * const contract = new Blob(['Alice pays Bob 10.']);
 * const signature = await signDocument(contract, { secretKey });
 * (await verifyDocument(contract, signature, { publicKey })).publicKey; // => publicKey
 * ```
 */
export function signDocument(
  source: DocumentSource,
  options: SignDocumentOptions,
): Promise<FreshBytes> {
  return withReader(source, (reader) => {
    const checked = checkOptions(options, [
      'secretKey',
      'signer',
      'certificates',
      'addTo',
      'digest',
      'description',
      'cosigner',
      ...READING_OPTIONS,
    ]);
    checkReadingOptions(checked);
    return sign(source, reader, checked);
  });
}

function sign(
  source: DocumentSource,
  reader: Reader,
  options: SignDocumentOptions,
): Promise<FreshBytes> {
  const { addTo, cosigner: pair, digest = pair === undefined ? 'shake256' : 'sha512' } = options;
  const hash = hashNamed(digest);
  const certificates = parseCertificates(options.certificates ?? [], 'certificates');
  const earlier = addTo === undefined ? undefined : readDetachedSignature(addTo, 'addTo');
  const parts = withCertificates(partsOf(earlier?.signedData), certificates);
  const signerCount = parts.signers.length + (pair === undefined ? 1 : 2);
  if (signerCount > MAX_SIGNERS || parts.certificates.length > MAX_CERTIFICATES) {
    throw invalidArgument(
      `A signature holds at most ${MAX_CERTIFICATES} certificates and ${MAX_SIGNERS} signers.`,
    );
  }
  const description =
    options.description === undefined ? undefined : checkDescription(options.description);

  async function signWith(key: SigningKey): Promise<FreshBytes> {
    const others = earlier ? readableSigners(earlier) : [];
    const certificate =
      certificates.length > 0
        ? ownCertificate(key.publicKey, certificates, documentSignerFaults)
        : undefined;
    const cosigner = pair === undefined ? undefined : await signingCosigner(pair);
    const ownHashes: DigestName[] = cosigner ? [hash, COSIGNER_DIGEST] : [hash];
    const hashes = [...ownHashes, ...others.map(({ digestAlgorithm }) => digestAlgorithm)];
    const digests = await digestsOf(reader, hashes, options);
    if (earlier) {
      checkIsOver(earlier, digests);
    }
    rememberDigests(source, digests);

    const digestBy = (name: DigestName) => digests.get(name) as Uint8Array;
    const pairing = cosigner && newPairing(key.publicKey.bytes, cosigner);
    const signing = Promise.all([
      newSigner(key, hash, digestBy(hash), { certificate, description, pairing }),
      ...(cosigner
        ? [newCosigner(cosigner, digestBy(COSIGNER_DIGEST), { description, pairing })]
        : []),
    ]);
    const signers = await unlessAborted(signing, options.signal);
    return encodeSignedData(signers.reduce(withSigner, parts));
  }

  return withSigningKey(options, signWith, threadsOf(options.pool));
}

function hashNamed(digest: keyof typeof SIGNING_DIGESTS): DigestName {
  const names = Object.keys(SIGNING_DIGESTS);
  if (!names.includes(digest)) {
    throw invalidArgument(`digest must be one of: ${names.join(', ')}.`);
  }
  return SIGNING_DIGESTS[digest];
}
