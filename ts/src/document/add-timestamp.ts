import type { FreshBytes } from '../arguments/bytes.ts';
import { checkSignal } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Value } from '../formats/der/reader.ts';
import { join, randomInteger } from '../formats/der/writer.ts';
import { asRefusal, attempt, badTimestamp, isRefusal, successes } from '../formats/failures.ts';
import { DIGEST_OIDS, hashOf } from '../formats/hashes.ts';
import type { Encoded } from '../formats/items.ts';
import {
  encodeSignedData,
  partsOf,
  readSignerInfo,
  type SignerInfo,
  withUnsignedAttribute,
} from '../formats/signed-data.ts';
import { readStampResponse, writeStampRequest } from '../formats/timestamp.ts';
import { throwIfAborted } from '../runtime/abort.ts';
import { attribute } from './attributes.ts';
import { ask, type Exchange, type TimestampAuthority, toExchange } from './authority.ts';
import { readableSigners, readEnvelope } from './envelope.ts';
import {
  judgeStamp,
  MAX_STAMPS,
  readStamp,
  refusedStamp,
  STAMP_ATTRIBUTE,
  type Stamp,
  stampsOf,
} from './stamps.ts';

/**
 * Has an authority stamp each signer that has no time-stamp. It sees only a hash of the signature.
 * Its reply is checked, but whether it is to be trusted is for `timestampTrust` to say.
 *
 * @param signature A detached CMS signature, as DER, BER or PEM. It is not changed.
 * @param authority The URL of an RFC 3161 service, or a function that passes a request to one.
 * @param options A `signal` to abort with.
 * @returns The signature with its stamps, in DER.
 * @throws `ERR_BAD_TIMESTAMP` if the reply is a refusal, is over 1 MiB, does not answer our
 *   request, or is not signed with a certificate for time-stamping.
 * @throws `ERR_TIMESTAMP_UNAVAILABLE` if the authority cannot be reached, or takes over 30 seconds.
 * @throws `ERR_INVALID_FORMAT`, `ERR_SIGNATURE_POLICY` or `ERR_UNSUPPORTED_ALGORITHM` for a
 *   signature that `readSignature` refuses.
 * @throws `ERR_INVALID_ARGUMENT` for a bad URL or option.
 * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_NO_RANDOMNESS` if the runtime cannot do the work.
 * @throws The `signal`'s reason, or the error of the `authority` function.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { addTimestamp, signDocument } from 'picnic-pq/document';
 *
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey: keygen().secretKey });
 *
 * // A real authority is given by its URL. This one refuses every request.
 * const authority = async () => Uint8Array.of(0x30, 5, 0x30, 3, 2, 1, 2);
 * await addTimestamp(signature, authority).catch((error) => error.code); // => 'ERR_BAD_TIMESTAMP'
 * ```
 */
export async function addTimestamp(
  signature: Encoded,
  authority: TimestampAuthority,
  options: { signal?: AbortSignal | undefined } = {},
): Promise<FreshBytes> {
  const { signal } = checkOptions(options, ['signal']);
  checkSignal(signal);
  throwIfAborted(signal);
  const exchange = toExchange(authority);
  const envelope = readEnvelope(signature);
  readableSigners(envelope);
  const signers: Uint8Array[] = [];
  for (const value of envelope.signedData.signers) {
    // Another tool's signer can be stamped too, even if we could not verify it.
    const signer = attempt(() => readSignerInfo(value));
    if (isRefusal(signer) || !(await needsStamp(signer))) {
      signers.push(value.encoded);
    } else {
      const token = await requestToken(signer, exchange, signal);
      signers.push(withUnsignedAttribute(signer, attribute(STAMP_ATTRIBUTE, [token.encoded])));
    }
  }
  return encodeSignedData({ ...partsOf(envelope.signedData), signers });
}

/** A stamp that is damaged, or is another signature's, is none. */
async function needsStamp(signer: SignerInfo): Promise<boolean> {
  const stamps = attempt(() => stampsOf(signer));
  if (isRefusal(stamps)) {
    return false;
  }
  for (const stamp of successes(stamps)) {
    if (!isRefusal(await checkStamp(stamp, signer).catch(asRefusal))) {
      return false;
    }
  }
  if (stamps.length >= MAX_STAMPS) {
    throw badTimestamp(`A signer has ${MAX_STAMPS} bad time-stamps, and no room for another.`);
  }
  return true;
}

async function requestToken(
  signer: SignerInfo,
  exchange: Exchange,
  signal: AbortSignal | undefined,
): Promise<Value> {
  throwIfAborted(signal);
  const algorithm = DIGEST_OIDS['SHA-512'];
  const nonce = randomInteger();
  const request = writeStampRequest(
    { algorithm, hash: hashOf('SHA-512', signer.signature) },
    nonce,
  );
  const reply = await ask(exchange, request, signal);
  try {
    const token = readStampResponse(reply);
    const stamp = readStamp(token);
    const isAnswer = stamp.nonce && equalBytes(stamp.nonce, join(nonce));
    if (!isAnswer || stamp.imprint.algorithm !== algorithm) {
      throw badTimestamp('It answers another request.');
    }
    await checkStamp(stamp, signer);
    return token;
  } catch (error) {
    throw refusedStamp(asRefusal(error));
  }
}

/** All that can be checked without roots: its own certificates stand in for them. */
function checkStamp(stamp: Stamp, signer: SignerInfo): Promise<unknown> {
  const roots = stamp.carried().certificates;
  return judgeStamp(stamp, signer, {
    roots,
    lists: undefined,
    at: stamp.time,
    allowPrehash: false,
    forgeries: new Set(),
  });
}
