/** A token's claims (RFC 7519, section 4), and what they must say. */

import { encodePart } from '#base64url';
import { isRecord } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { type JsonObject, malformedToken } from '../formats/jws.ts';
import { randomBytes } from '../runtime/random.ts';

/** What a token says. Times are in seconds since 1970. */
export interface Claims {
  /** Whom it is for. */
  aud?: string | string[];
  /** When it expires. */
  exp?: number;
  /** It is refused before this time. */
  nbf?: number;
  /** When it was signed. */
  iat?: number;
  /** Its unique identifier, by which a replay can be detected. `signJws` always writes one. */
  jti?: string;
  [name: string]: unknown;
}

export interface Expectations {
  readonly audience: string | undefined;
  /** In seconds, as is the tolerance. */
  readonly now: number;
  readonly clockTolerance: number;
}

const JTI_BYTES = 16;
/** More is a date, or milliseconds, that was given by mistake. */
const MAX_LIFETIME_SECONDS = 1e9;
/** The range of a `Date`. */
const MAX_SECONDS = 8.64e12;

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isTime = (value: unknown) => typeof value === 'number' && Math.abs(value) <= MAX_SECONDS;
const isAudience = (value: unknown) =>
  Array.isArray(value) ? value.length > 0 && Array.from(value).every(isText) : isText(value);

const TIME = { holds: isTime, form: 'a number of seconds since 1970' };
const TEXT = { holds: isText, form: 'a string that is not empty' };
const AUDIENCE = { holds: isAudience, form: 'a string that is not empty, or a list of such' };
const REGISTERED = Object.entries({
  iss: TEXT,
  sub: TEXT,
  aud: AUDIENCE,
  exp: TIME,
  nbf: TIME,
  iat: TIME,
  jti: TEXT,
});

export function checkText(value: unknown, name: string): string {
  if (!isText(value)) {
    throw invalidArgument(`${name} must be ${TEXT.form}.`);
  }
  return value;
}

/** A copy of the caller's claims, with those that the options give. */
export function completeClaims(given: unknown, expiresIn: unknown, audience: unknown): Claims {
  const claims = asJson(given);
  if ('exp' in claims || 'iat' in claims) {
    throw invalidArgument(
      'Leave exp and iat out of the claims. They come from expiresIn and the clock.',
    );
  }
  if (audience !== undefined && ('aud' in claims || !isAudience(audience))) {
    throw invalidArgument(`audience must be ${AUDIENCE.form}, and the claims then have no aud.`);
  }
  const isLifetime = (seconds: number) => seconds > 0 && seconds < MAX_LIFETIME_SECONDS;
  if (expiresIn !== false && !(Number.isInteger(expiresIn) && isLifetime(expiresIn as number))) {
    throw invalidArgument(
      'expiresIn must be a whole number of seconds from now, under 31 years, or false for never.',
    );
  }
  const iat = Math.floor(Date.now() / 1000);
  const added = {
    iat,
    ...(audience !== undefined && { aud: audience }),
    ...(expiresIn !== false && { exp: iat + (expiresIn as number) }),
    ...(!('jti' in claims) && { jti: encodePart(randomBytes(JTI_BYTES)) }),
  };
  const complete = Object.assign(claims, added) as Claims;
  const fault = formFault(complete);
  if (fault) {
    throw invalidArgument(`The claim ${fault}.`);
  }
  const { nbf = iat, exp = iat + MAX_LIFETIME_SECONDS } = complete;
  if (nbf >= exp) {
    throw invalidArgument('nbf is after the expiry, or over 31 years away. It is in seconds.');
  }
  return complete;
}

/** What JSON would drop or change in silence is refused. */
function asJson(claims: unknown): JsonObject {
  let copy: unknown;
  try {
    copy =
      isPlainObject(claims) && !claims.toJSON && JSON.parse(JSON.stringify(claims, refuseLoss));
  } catch (cause) {
    const message = 'The claims cannot be written as JSON: they hold a cycle, or a getter failed.';
    throw cause instanceof PicnicError
      ? cause
      : new PicnicError('ERR_INVALID_ARGUMENT', message, { cause });
  }
  if (!isRecord(copy)) {
    throw invalidArgument('The claims must be a plain object.');
  }
  return copy;
}

/** Of any realm. An instance of a class may have data that JSON does not see. */
function isPlainObject(value: unknown): value is JsonObject {
  const prototype = isRecord(value) && Object.getPrototypeOf(value);
  return prototype === null || (prototype && Object.getPrototypeOf(prototype) === null);
}

function refuseLoss(this: JsonObject, name: string, value: unknown): unknown {
  const isKept =
    ['string', 'boolean'].includes(typeof value) ||
    Number.isFinite(value) ||
    Array.isArray(value) ||
    (isPlainObject(value) && !ArrayBuffer.isView(this[name])) ||
    // An invalid date has become null by now.
    (value === null && this[name] === null) ||
    (value === undefined && !Array.isArray(this));
  if (!isKept) {
    throw invalidArgument(
      `JSON cannot hold the value of ${JSON.stringify(name)} in the claims. Use a string or a plain object.`,
    );
  }
  return value;
}

function formFault(claims: JsonObject): string | undefined {
  const wrong = REGISTERED.find(([name, { holds }]) => name in claims && !holds(claims[name]));
  return wrong && `${wrong[0]} is not ${wrong[1].form}`;
}

export function checkClaims(payload: JsonObject, expected: Expectations): Claims {
  const fault = formFault(payload);
  if (fault) {
    throw malformedToken(`its ${fault}`);
  }
  const { aud = [], exp, nbf }: Claims = payload;
  const { audience, now, clockTolerance } = expected;
  const audiences = [aud].flat();
  if (audience === undefined && audiences.length > 0) {
    throw mismatch('The token is for a certain audience. Say which you are, with audience.');
  }
  if (audience !== undefined && !audiences.includes(audience)) {
    throw mismatch(`The token is not for the audience ${JSON.stringify(audience)}.`);
  }
  if (exp !== undefined && now - clockTolerance >= exp) {
    throw outOfTime('expired at', exp);
  }
  if (nbf !== undefined && now + clockTolerance < nbf) {
    throw outOfTime('is not valid before', nbf);
  }
  return payload;
}

export function mismatch(message: string): PicnicError {
  return new PicnicError('ERR_TOKEN_MISMATCH', message);
}

function outOfTime(fault: string, seconds: number): PicnicError {
  const time = new Date(1000 * seconds).toISOString();
  return new PicnicError('ERR_TOKEN_EXPIRED', `The token ${fault} ${time}.`);
}
