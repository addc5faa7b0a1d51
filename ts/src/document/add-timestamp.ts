import { type FreshBytes, join } from '../arguments/bytes.ts';
import { checkSignal } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import {
  encodeSignedData,
  partsOf,
  readSignerInfo,
  type SignerInfo,
  withUnsignedAttribute,
} from '../formats/cms/signed-data.ts';
import { readTimestampResponse, writeTimestampRequest } from '../formats/cms/timestamp.ts';
import type { Value } from '../formats/der/reader.ts';
import { randomInteger } from '../formats/der/writer.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { hashWith, SHA_2 } from '../formats/hashes.ts';
import { asRefusal, attempt, badTimestamp, isRefusal, successes } from '../formats/refusals.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { throwIfAborted } from '../runtime/abort.ts';
import { attribute } from './attributes.ts';
import { readableSigners, readDetachedSignature } from './detached-signature.ts';
import { ask, type Exchange, type TimestampAuthority, toExchange } from './timestamp-client.ts';
import {
  checkPolicy,
  MAX_TOKENS,
  readToken,
  type TimestampToken,
  TOKEN_ATTRIBUTE,
  tokensOf,
} from './timestamp-token.ts';
import { refusedToken, verifyToken } from './verify-timestamps.ts';

/** What to ask of a time-stamping authority (TSA). */
export interface TimestampOptions {
  /** The hash of the signature that is sent to the TSA. The default is `'sha512'`. */
  digest?: 'sha256' | 'sha384' | 'sha512' | undefined;
  /** The OID of the policy that the token must be issued under. By default the TSA chooses. */
  policy?: string | undefined;
  /**
   * HTTP headers, such as `authorization`. Over `http:` they travel in the clear. They are allowed
   * only when the TSA is given by its URL.
   */
  headers?: Readonly<Record<string, string>> | undefined;
  /** Aborting it rejects the call with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The OIDs, by the names that a caller gives. */
export const IMPRINT_DIGESTS: ReadonlyMap<string, string> = new Map(
  Array.from(SHA_2, ([id, name]) => [name.replace('SHA-', 'sha'), id]),
);

interface Asking extends Pick<TimestampOptions, 'policy' | 'signal'> {
  readonly exchange: Exchange;
  readonly algorithm: string;
}

/**
 * Adds an RFC 3161 time-stamp token to each signer. The time-stamping authority (TSA) sees only a
 * hash of the signature. A signer that already has a token from this TSA keeps it, and gets no
 * second. The reply is checked, but whether the TSA is trusted is left to the verifier's
 * `timestampTrust`.
 *
 * @param signature A CMS signature, as DER, BER or PEM. It is not changed.
 * @param authority The TSA's http or https URL, or a function that passes a request to it.
 * @param options `digest`, `policy`, `headers` and `signal`.
 * @returns The signature with its tokens, in DER.
 * @throws `ERR_BAD_TIMESTAMP` if the reply is a refusal, is over 1 MiB, does not answer our
 *   request, or is not signed with a certificate for time-stamping, or if a signer has four tokens.
 * @throws `ERR_TIMESTAMP_UNAVAILABLE` if the TSA cannot be reached, or takes over 30 seconds.
 * @throws `ERR_INVALID_FORMAT`, `ERR_SIGNATURE_POLICY` or `ERR_UNSUPPORTED_ALGORITHM` for a
 *   signature that `readSignature` refuses.
 * @throws `ERR_INVALID_ARGUMENT` for a bad URL or option.
 * @throws The `signal`'s reason, or the error of the `authority` function.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { addTimestamp, signDocument } from 'picnic-pq/document';
 *
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey: keygen().secretKey });
 *
 * // A real TSA is given by its URL. This one refuses every request.
 * const authority = async () => Uint8Array.of(0x30, 5, 0x30, 3, 2, 1, 2);
 * await addTimestamp(signature, authority).catch((error) => error.code); // => 'ERR_BAD_TIMESTAMP'
 * ```
 */
export async function addTimestamp(
  signature: Encoded,
  authority: TimestampAuthority,
  options: TimestampOptions = {},
): Promise<FreshBytes> {
  const checked = checkOptions(options, ['digest', 'policy', 'headers', 'signal']);
  const { digest = 'sha512', policy, headers, signal } = checked;
  checkSignal(signal);
  throwIfAborted(signal);
  const algorithm = IMPRINT_DIGESTS.get(digest);
  if (!algorithm) {
    throw invalidArgument(`digest must be one of: ${[...IMPRINT_DIGESTS.keys()].join(', ')}.`);
  }
  const asking = {
    exchange: toExchange(authority, headers),
    algorithm,
    policy: policy === undefined ? undefined : checkPolicy(policy),
    signal,
  };
  const detached = readDetachedSignature(signature);
  readableSigners(detached);
  const signers: Uint8Array[] = [];
  for (const value of detached.signedData.signers) {
    // Another tool's signer can be time-stamped too, even if we could not verify it.
    const signer = attempt(() => readSignerInfo(value));
    signers.push(isRefusal(signer) ? value.encoded : await stamped(signer, asking));
  }
  return encodeSignedData({ ...partsOf(detached.signedData), signers });
}

async function stamped(signer: SignerInfo, asking: Asking): Promise<Uint8Array> {
  const earlier = attempt(() => tokensOf(signer));
  // Anyone can spoil a signer's attributes, which must not keep the others from their tokens.
  if (isRefusal(earlier)) {
    return signer.value.encoded;
  }
  const { value, certificate } = await requestToken(signer, asking);
  for (const token of successes(earlier)) {
    // A token that is damaged, or is for another signature, does not count.
    const own = await checkToken(token, signer).catch(asRefusal);
    const isUnderPolicy = asking.policy === undefined || asking.policy === token.policy;
    if (!isRefusal(own) && equalBytes(own.der, certificate.der) && isUnderPolicy) {
      return signer.value.encoded;
    }
  }
  if (earlier.length >= MAX_TOKENS) {
    throw badTimestamp(`A signer has ${MAX_TOKENS} time-stamp tokens, and no room for another.`);
  }
  return withUnsignedAttribute(signer, attribute(TOKEN_ATTRIBUTE, [value.encoded]));
}

async function requestToken(
  signer: SignerInfo,
  { exchange, algorithm, policy, signal }: Asking,
): Promise<{ value: Value; certificate: Certificate }> {
  const nonce = randomInteger();
  const imprint = { algorithm, hash: await hashWith(algorithm, signer.signature) };
  throwIfAborted(signal);
  const reply = await ask(exchange, writeTimestampRequest(imprint, nonce, policy), signal);
  try {
    const value = readTimestampResponse(reply);
    const token = readToken(value);
    const isAnswer = token.nonce && equalBytes(token.nonce, join(nonce));
    if (!isAnswer || token.imprint.algorithm !== algorithm) {
      throw badTimestamp('It answers another request.');
    }
    if (policy !== undefined && token.policy !== policy) {
      throw badTimestamp(`It is under the policy ${token.policy}, and not the one asked for.`);
    }
    return { value, certificate: await checkToken(token, signer) };
  } catch (error) {
    throw refusedToken(asRefusal(error));
  }
}

/**
 * There are no trust anchors here, so the token is checked against the certificates that it
 * carries.
 */
function checkToken(token: TimestampToken, signer: SignerInfo): Promise<Certificate> {
  const anchors = token.signer.embedded.certificates().pool;
  const inputs = { anchors, intermediates: [], crls: [], at: token.time, allowPrehash: false };
  return verifyToken(token, signer, inputs);
}
