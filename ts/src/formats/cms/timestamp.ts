/** The messages of the time-stamp protocol (RFC 3161, section 2.4). */

import { type FreshBytes, join } from '../../arguments/bytes.ts';
import { readHashAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { newSource, readValue, type Value } from '../der/reader.ts';
import { BIT_STRING, BOOLEAN, constructed, INTEGER, OID, SEQUENCE } from '../der/tags.ts';
import {
  readCount,
  readFineTime,
  readFlags,
  readInteger,
  readOctets,
  readOid,
  takeFlag,
} from '../der/values.ts';
import {
  anyOid,
  bits,
  count,
  fineTime,
  flag,
  octets,
  type Pieces,
  randomInteger,
  sequence,
  tagged,
} from '../der/writer.ts';
import { type GeneralName, readGeneralName } from '../names/general.ts';
import { badTimestamp } from '../refusals.ts';
import { ExtensionList } from '../x509/extension-list.ts';

/** The type of a token's content. */
export const TST_INFO = '1.2.840.113549.1.9.16.1.4';

/** The statuses up to this one come with a token. */
const GRANTED_WITH_CHANGES = 1;
const [GRANTED, REJECTION] = [0, 2];
/** Why a TSA refuses a request. */
const FAILURES = {
  badAlg: { bit: 0, cause: 'it does not take this digest' },
  badRequest: { bit: 2, cause: 'it does not allow this request' },
  badDataFormat: { bit: 5, cause: 'it cannot read the request' },
  timeNotAvailable: { bit: 14, cause: 'its clock is not available' },
  unacceptedPolicy: { bit: 15, cause: 'it does not offer this policy, or needs one' },
  unacceptedExtension: { bit: 16, cause: 'it does not take an extension' },
  systemFailure: { bit: 25, cause: 'it has a fault of its own' },
};
const FAILURES_BY_BIT = Object.fromEntries(
  Object.entries(FAILURES).map(([name, { bit, cause }]) => [bit, `${name}: ${cause}`]),
);
const REQUEST_EXTENSIONS = constructed(0);
const TSA_NAME = constructed(0);
const EXTENSIONS = constructed(1);

export interface Imprint {
  readonly algorithm: string;
  readonly hash: Uint8Array;
}

/** What the TSA signs. */
export interface TstInfo {
  /** The OID of the policy under which it was made. */
  readonly policy: string;
  readonly imprint: Imprint;
  readonly time: Date;
  /** In DER. */
  readonly nonce: Uint8Array | undefined;
  /** The name that the TSA gives itself. */
  readonly tsa: GeneralName | undefined;
}

export type TimestampFailure = keyof typeof FAILURES;

export interface TimestampRequest {
  readonly imprint: Imprint;
  /** A token repeats the imprint and the nonce as they came. */
  readonly encodedImprint: Uint8Array;
  readonly nonce: Uint8Array | undefined;
  readonly policy: string | undefined;
  readonly wantsCertificates: boolean;
  readonly hasExtensions: boolean;
}

/** It asks for the TSA's certificate too. */
export function writeTimestampRequest(
  { algorithm, hash }: Imprint,
  nonce: Pieces,
  policy: string | undefined,
): FreshBytes {
  const imprint = sequence(writeAlgorithm(algorithm), octets(hash));
  const policyField = policy === undefined ? undefined : anyOid(policy);
  return join(sequence(count(1), imprint, policyField, nonce, flag(true)));
}

export function readTimestampRequest(bytes: Uint8Array): TimestampRequest {
  const value = readValue(bytes, newSource('a time-stamp request', 'DER'));
  return value.fields(SEQUENCE, (fields) => {
    if (readCount(fields.take()) !== 1) {
      throw value.damaged('it is not of version 1');
    }
    const imprint = fields.take();
    const policy = fields.optional(OID);
    const nonce = fields.optional(INTEGER);
    return {
      imprint: readImprint(imprint),
      encodedImprint: imprint.encoded,
      nonce: nonce && join(tagged(INTEGER, readInteger(nonce))),
      policy: policy && readOid(policy),
      wantsCertificates: takeFlag(fields),
      hasExtensions: fields.optional(REQUEST_EXTENSIONS) !== undefined,
    };
  });
}

export function writeTstInfo(request: TimestampRequest, policy: string, time: Date): FreshBytes {
  const { encodedImprint, nonce } = request;
  return join(
    sequence(count(1), anyOid(policy), encodedImprint, randomInteger(), fineTime(time), nonce),
  );
}

export function writeGrant(token: Uint8Array): FreshBytes {
  return join(sequence(sequence(count(GRANTED)), token));
}

export function writeRejection(failure: TimestampFailure): FreshBytes {
  const { bit } = FAILURES[failure];
  const flags = new Uint8Array((bit >> 3) + 1).fill(0x80 >> (bit % 8), -1);
  return join(sequence(sequence(count(REJECTION), bits(flags, 7 - (bit % 8)))));
}

/** Gives the token. The TSA's own words are not passed on, as they could be anything. */
export function readTimestampResponse(bytes: Uint8Array): Value {
  const response = readValue(bytes, newSource('a time-stamp response', 'BER', bytes.length));
  return response.fields(SEQUENCE, (fields) => {
    const info = fields.take().open(SEQUENCE);
    const status = readCount(info.take());
    if (status > GRANTED_WITH_CHANGES) {
      const _words = info.optional(SEQUENCE);
      const flags = info.optional(BIT_STRING);
      const causes = [`status ${status}`, ...(flags ? readFlags(flags, FAILURES_BY_BIT) : [])];
      throw badTimestamp(`The TSA refused the request (${causes.join(', ')}).`);
    }
    return fields.take();
  });
}

export function readTstInfo(value: Value): TstInfo {
  return value.fields(SEQUENCE, (fields) => {
    if (readCount(fields.take()) !== 1) {
      throw value.damaged('it is not of version 1');
    }
    const policy = readOid(fields.take());
    const imprint = readImprint(fields.take());
    const _serialNumber = fields.take(INTEGER);
    const time = readFineTime(fields.take());
    const _accuracy = fields.optional(SEQUENCE);
    const _ordering = fields.optional(BOOLEAN);
    const nonce = fields.optional(INTEGER)?.encoded;
    const tsa = fields.optional(TSA_NAME);
    const id = new ExtensionList(fields.optional(EXTENSIONS), EXTENSIONS).firstUnsupported([]);
    if (id) {
      throw badTimestamp(`It has the extension ${id}, which must be obeyed but is not supported.`);
    }
    return { policy, imprint, time, nonce, tsa: tsa && readGeneralName(tsa.unwrap()) };
  });
}

function readImprint(value: Value): Imprint {
  return value.fields(SEQUENCE, (fields) => ({
    algorithm: readHashAlgorithm(fields.take()),
    hash: readOctets(fields.take()),
  }));
}
