/** Reads a signer's time-stamps (RFC 3161), and judges what they prove. */

import type { PicnicError } from '../errors.ts';
import { hashWith } from '../formats/any-hash.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { readValue, type Value } from '../formats/der/reader.ts';
import { SET } from '../formats/der/tags.ts';
import { readOctets } from '../formats/der/values.ts';
import { TIME_STAMPING } from '../formats/extensions.ts';
import { asRefusal, attempt, badTimestamp, isRefusal, successes } from '../formats/failures.ts';
import { formatName } from '../formats/names/format.ts';
import { readSignedData, readSignerInfo, type SignerInfo } from '../formats/signed-data.ts';
import { readStampInfo, STAMP_INFO, type StampInfo } from '../formats/timestamp.ts';
import { refusal } from '../x509/faults.ts';
import type { Path } from '../x509/paths.ts';
import type { Policy } from '../x509/policy.ts';
import { signerFaults } from '../x509/purposes.ts';
import { listAttributes } from './attributes.ts';
import {
  type Carried,
  carriedBy,
  findSignersPath,
  readSignatory,
  type Signatory,
} from './signatory.ts';

/** The unsigned attribute that holds a token (appendix A). */
export const STAMP_ATTRIBUTE = '1.2.840.113549.1.9.16.2.14';
export const MAX_STAMPS = 4;

/** What a trusted authority says of a signature. */
export interface Timestamp {
  /** The signature existed at this time. */
  readonly time: Date;
  /** The subject of the authority's certificate. */
  readonly authority: string;
}

export interface Stamp extends StampInfo {
  readonly content: Uint8Array;
  readonly authority: Signatory;
  carried(): Carried;
}

/** Roots that vouch for authorities, and what else the verifier has said. */
export interface StampPolicy extends Pick<Policy, 'roots' | 'lists' | 'at' | 'allowPrehash'> {
  /** Those of the file that cost a signature check and proved false. */
  readonly forgeries: Set<Stamp>;
}

/** Reading is charged to the file's limits, so it is not repeated for each question about a signer. */
const knownStamps = new WeakMap<SignerInfo, (Stamp | PicnicError)[]>();

/** One that cannot be read stands here as its error. One too many is enough to refuse them. */
export function stampsOf(signer: SignerInfo): (Stamp | PicnicError)[] {
  const stamps =
    knownStamps.get(signer) ??
    tokensOf(signer)
      .slice(0, MAX_STAMPS + 1)
      .map((token) => attempt(() => readStamp(token)));
  knownStamps.set(signer, stamps);
  return stamps;
}

function tokensOf({ unsignedAttributes }: SignerInfo): Value[] {
  return (unsignedAttributes ? listAttributes(unsignedAttributes) : [])
    .filter(({ type }) => type === STAMP_ATTRIBUTE)
    .flatMap(({ values }) => values.items(SET));
}

export function readStamp(token: Value): Stamp {
  const signedData = readSignedData(token.as('BER', 'a time-stamp'));
  const { contentType, content, signers } = signedData;
  if (contentType !== STAMP_INFO || !content || signers.length !== 1) {
    throw badTimestamp('It is not a token with one signer.');
  }
  const authority = readSignatory(readSignerInfo(signers[0] as Value), STAMP_INFO);
  if (authority.claims.certificateHashes.length === 0) {
    throw badTimestamp("It has no signed attribute that names its authority's certificate.");
  }
  const bytes = readOctets(content.unwrap());
  const info = readStampInfo(readValue(bytes, { ...content.source, rules: 'DER' }));
  return { ...info, content: bytes, authority, carried: carriedBy(signedData) };
}

/** The earliest good stamp, since anyone can add a later one. Rejects if there is none. */
export async function provenTimestamp(signer: SignerInfo, policy: StampPolicy): Promise<Timestamp> {
  const stamps = stampsOf(signer);
  if (stamps.length === 0) {
    throw badTimestamp('The signature has no time-stamp.');
  }
  if (stamps.length > MAX_STAMPS) {
    throw badTimestamp(`The signature has more than ${MAX_STAMPS} time-stamps.`);
  }
  const outcomes: (Timestamp | PicnicError)[] = [];
  for (const stamp of stamps) {
    outcomes.push(
      isRefusal(stamp) ? stamp : await judgeStamp(stamp, signer, policy).catch(asRefusal),
    );
  }
  const [earliest] = successes(outcomes).sort((a, b) => a.time.getTime() - b.time.getTime());
  if (!earliest) {
    throw refusedStamp(outcomes[0] as PicnicError);
  }
  return earliest;
}

export function refusedStamp(cause: PicnicError): PicnicError {
  return badTimestamp(`The time-stamp is refused. ${cause.message}`, { cause });
}

export async function judgeStamp(
  stamp: Stamp,
  signer: SignerInfo,
  policy: StampPolicy,
): Promise<Timestamp> {
  const { imprint, time, content, authority } = stamp;
  if (!equalBytes(imprint.hash, await hashWith(imprint.algorithm, signer.signature))) {
    throw badTimestamp('It is for another signature.');
  }
  const digest = await hashWith(authority.info.digestAlgorithm.oid, content);
  if (!equalBytes(digest, authority.claims.digest)) {
    throw badTimestamp('It was changed after it was signed.');
  }
  // Whoever can add forged stamps can as well remove the good ones, so nothing more is lost.
  if (policy.forgeries.size >= MAX_STAMPS) {
    throw badTimestamp(`It is not checked, as the file holds ${MAX_STAMPS} forged ones.`);
  }
  const verdicts: Policy['verdicts'] = new Map();
  const { path, fault } = await findSignersPath(
    authority,
    stamp.carried(),
    // Real authorities have classical keys, and publish their lists apart from the signer's.
    { ...policy, provenTime: time, allowClassical: true, areListsOptional: true, verdicts },
    authorityFaults,
  ).catch((error) => {
    if (verdicts.size > 0) {
      policy.forgeries.add(stamp);
    }
    throw error;
  });
  if (fault) {
    throw fault;
  }
  return { time, authority: formatName((path[0] as Certificate).subject) };
}

/** Section 2.3. */
function authorityFaults(path: Path): PicnicError[] {
  const authority = path[0] as Certificate;
  const { extendedKeyUsages, areExtendedKeyUsagesCritical } = authority.extensions;
  return extendedKeyUsages?.join() === TIME_STAMPING && areExtendedKeyUsagesCritical
    ? signerFaults(path, [TIME_STAMPING], 'time-stamping')
    : [refusal('ERR_KEY_USAGE', authority, 'lacks timeStamping as its only, critical usage')];
}
