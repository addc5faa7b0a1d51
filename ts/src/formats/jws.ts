/** The two serialisations of a JWS (RFC 7515, section 7). Nothing here trusts one. */

import { decodePart, encodePart } from '#base64url';
import { latin1 } from '../arguments/bytes.ts';
import { isRecord } from '../arguments/options.ts';
import type { PicnicError } from '../errors.ts';
import { decodeUtf8, encodeUtf8 } from './bytes.ts';
import { attempt, invalidFormat, unlessRefused } from './refusals.ts';

/** In characters. The longest signature takes 280,000 of them. */
export const MAX_TOKEN_LENGTH = 2 ** 20;

const DOT = 0x2e;

export type JsonObject = Record<string, unknown>;

/** As it travels: both are base64url. */
export interface EncodedSignature {
  readonly protected: string;
  readonly signature: string;
}

export interface JwsSignature {
  readonly header: JsonObject;
  readonly signingInput: Uint8Array;
  readonly signature: Uint8Array;
}

export interface Jws {
  /** In base64url. It is not decoded before it is known to be genuine. */
  readonly payload: string;
  /** One if it is compact, and two if it is general. */
  readonly signatures: JwsSignature[];
}

export function malformedToken(fault: string): PicnicError {
  return invalidFormat(`The token is malformed: ${fault}.`);
}

export function encodeJson(value: JsonObject): string {
  return encodePart(encodeUtf8(JSON.stringify(value)));
}

/** `name` is as in "its header". */
export function decodeJson(part: string, name: string): JsonObject {
  return parseObject(decodeUtf8(decode(part, name)) ?? '', name);
}

/** Section 5.1, step 5. */
export function signingInputOf(header: string, payload: string): Uint8Array {
  return encodeUtf8(`${header}.${payload}`);
}

/** If a plain signature over the message would make a JWS, this is its header. */
export function headerOfSigningInput(message: Uint8Array): JsonObject | undefined {
  const end = message.subarray(0, MAX_TOKEN_LENGTH).indexOf(DOT);
  const part = end < 0 ? '' : latin1(message.subarray(0, end));
  const header = unlessRefused(attempt(() => decodeJson(part, 'its header')));
  return header?.alg === undefined ? undefined : header;
}

export function writeJws(payload: string, signatures: EncodedSignature[]): string {
  const [first, second] = signatures as [EncodedSignature, EncodedSignature?];
  return second
    ? JSON.stringify({ payload, signatures })
    : `${first.protected}.${payload}.${first.signature}`;
}

export function readJws(token: string): Jws {
  if (token.length > MAX_TOKEN_LENGTH) {
    throw invalidFormat(`The token is longer than the limit of ${MAX_TOKEN_LENGTH} characters.`);
  }
  const { payload, signatures } = token.trimStart().startsWith('{')
    ? splitGeneral(token)
    : splitCompact(token);
  return {
    payload,
    signatures: signatures.map((each) => ({
      header: decodeJson(each.protected, 'its header'),
      signingInput: signingInputOf(each.protected, payload),
      signature: decode(each.signature, 'its signature'),
    })),
  };
}

interface Parts {
  readonly payload: string;
  readonly signatures: EncodedSignature[];
}

function splitCompact(token: string): Parts {
  const [header = '', payload = '', signature, surplus] = token.split('.', 4);
  if (signature === undefined || surplus !== undefined) {
    throw malformedToken('it is not three parts with a dot between each');
  }
  if (token !== token.trim()) {
    throw malformedToken('it starts or ends with white space, such as a line end. Trim it');
  }
  return { payload, signatures: [{ protected: header, signature }] };
}

/** What is not signed has no place in it, since it would be passed over. */
function splitGeneral(token: string): Parts {
  const { payload, signatures, ...others } = parseObject(token, 'it');
  const isSignature = (each: unknown): each is EncodedSignature =>
    isRecord(each) &&
    typeof each.protected === 'string' &&
    typeof each.signature === 'string' &&
    Object.keys(each).length === 2;
  const isWellFormed =
    typeof payload === 'string' &&
    Array.isArray(signatures) &&
    signatures.every(isSignature) &&
    Object.keys(others).length === 0;
  if (!isWellFormed) {
    throw malformedToken('its JSON is not just a payload and signatures with protected headers');
  }
  if (signatures.length !== 2) {
    throw malformedToken(`a hybrid has two signatures, and it has ${signatures.length}`);
  }
  return { payload, signatures };
}

function decode(part: string, name: string): Uint8Array {
  const bytes = decodePart(part);
  if (!bytes) {
    throw malformedToken(`${name} is not canonical base64url without padding`);
  }
  return bytes;
}

function parseObject(json: string, name: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    // The parser's message would quote a stranger's text.
  }
  if (!isRecord(value)) {
    throw malformedToken(`${name} is not a JSON object in UTF-8`);
  }
  return value;
}
