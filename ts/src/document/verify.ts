import { type Bytes, copy, type FreshBytes } from '../arguments/bytes.ts';
import { checkDate, checkFlag } from '../arguments/checks.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/der.ts';
import { badSignature } from '../formats/failures.ts';
import type { Encoded } from '../formats/pem.ts';
import { isSignedBy } from '../formats/signature.ts';
import { type Certificate, isForKey } from '../x509/certificate.ts';
import { findValidPath, type Policy, readPolicy } from '../x509/chain.ts';
import { isExpectedName } from '../x509/name-matching.ts';
import { parseName } from '../x509/names.ts';
import type { TrustOptions } from '../x509/types.ts';
import { checkReadingOptions, digestOf, type ReadingOptions } from './digest.ts';
import { type Envelope, readEnvelope } from './envelope.ts';
import { checkMaySignDocuments, namesCertificate, namesKey } from './signers.ts';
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

type SignerCheck = (envelope: Envelope) => VerifiedDocument;

/** Rejects unless the signature is good. The source is read at most once, and then closed. */
export function verifyDocument(
  source: DocumentSource,
  signature: Encoded,
  options: VerifyDocumentOptions,
): Promise<VerifiedDocument> {
  return withReader(source, async (reader) => {
    const checkSigner = signerCheckFor(options);
    checkReadingOptions(options);
    const envelope = readEnvelope(signature);
    // The signer comes first, so that a bad signature costs no reading.
    const signer = checkSigner(envelope);
    if (!equalBytes(await digestOf(reader, envelope.digestAlgorithm, options), envelope.digest)) {
      throw new PicnicError(
        'ERR_DOCUMENT_CHANGED',
        'The document has changed since it was signed, or the signature is for another one.',
      );
    }
    return { ...signer, ...(envelope.signingTime && { claimedSigningTime: envelope.signingTime }) };
  });
}

function signerCheckFor(options: VerifyDocumentOptions): SignerCheck {
  const { publicKey, trust, expectedSubject, at, allowPrehash } = checkOptions(options, [
    'publicKey',
    'trust',
    'expectedSubject',
    'at',
    'allowPrehash',
    'onProgress',
    'signal',
  ]);
  if ((publicKey === undefined) === (trust === undefined)) {
    throw invalidArgument('Pass exactly one of publicKey and trust.');
  }
  if (trust !== undefined) {
    return certifiedSigner(readPolicy({ trust, at, allowPrehash }), expectedSubject);
  }
  if (expectedSubject !== undefined) {
    throw invalidArgument('expectedSubject needs trust: a bare public key has no name.');
  }
  checkDate(at ?? new Date(), 'at');
  const key = toKey(publicKey, 'publicKey');
  return knownSigner(key, checkFlag(allowPrehash, 'allowPrehash'));
}

function knownSigner(key: Key, allowPrehash: boolean): SignerCheck {
  return ({ signed, signer, certificates }) => {
    if (isSignedBy(signed, key.bytes, allowPrehash)) {
      return { publicKey: copy(key.bytes) };
    }
    // The labels prove nothing. They only tell which cause is the likely one.
    const isNamed =
      namesKey(signer, key) ||
      certificates.some((each) => namesCertificate(signer, each) && isForKey(each, key));
    throw isNamed ? forged() : wrongSigner('The signature was made with another key.');
  };
}

function certifiedSigner(policy: Policy, expectedSubject: string | undefined): SignerCheck {
  const expected =
    expectedSubject === undefined ? undefined : parseName(expectedSubject, 'expectedSubject');
  return ({ signed, signer, certificates }) => {
    const named = [...certificates, ...policy.roots].filter((each) =>
      namesCertificate(signer, each),
    );
    if (named.length === 0) {
      throw new PicnicError(
        'ERR_NO_CERTIFICATE',
        "The signature does not carry its signer's certificate. Verify it with their public key.",
      );
    }
    const leaves = named.filter(
      ({ info }) => info.publicKey && isSignedBy(signed, info.publicKey, policy.allowPrehash),
    );
    if (leaves.length === 0) {
      throw forged();
    }
    const path = findValidPath(leaves, certificates, policy);
    checkMaySignDocuments(path);
    const leaf = path[0] as Certificate;
    const { subject, publicKey } = leaf.info;
    if (expected && !isExpectedName(leaf.fields.subject, expected)) {
      throw wrongSigner(`The signer is "${subject}", not the expected subject.`);
    }
    return { publicKey: publicKey as FreshBytes, subject };
  };
}

function forged(): PicnicError {
  return badSignature("The signature does not match its signer's key. It is damaged or forged.");
}

function wrongSigner(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_SIGNER', message);
}
