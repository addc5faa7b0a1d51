/** Verifying a token, as RFC 8725 advises: the verifier's keys decide, and never the token's header. */

import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkDate } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { decodeJson, type JwsSignature, malformedToken, readJws } from '../formats/jws.ts';
import {
  type CosignerKeys,
  type PublicCosigner,
  publicCosigners,
} from '../formats/keys/cosigner.ts';
import { badSignature, invalidFormat, wrongSigner } from '../formats/refusals.ts';
import type { PlatformKey } from '../formats/subtle.ts';
import { verifyConcurrently } from '../operations/concurrent.ts';
import { type Claims, checkClaims, checkText, type Expectations, mismatch } from './claims.ts';
import { keyFinder } from './keys.ts';

/** Who must have signed a token, and what it must be for. */
export interface VerifyJwsOptions {
  /** The raw key that must have signed. Give either this or `publicKeys`. */
  publicKey?: Bytes | undefined;
  /** Up to 1,024 raw keys, among which the token's `kid` picks. */
  publicKeys?: readonly Bytes[] | undefined;
  /** The `type` that it was signed with. */
  type: string;
  /**
   * Who is verifying, which must be one of the token's audiences. Leave it out only for a token
   * that has no audience.
   */
  audience?: string | undefined;
  /** When it must be valid. The default is now. */
  at?: Date | undefined;
  /** The seconds by which the signer's clock may differ. The default is 0. */
  clockTolerance?: number | undefined;
  /** The key that must have cosigned. Without this, a hybrid's second signature is not checked. */
  cosigner?: CosignerKeys | undefined;
}

/** A valid token. */
export interface VerifiedJws {
  /** All that was signed. */
  readonly claims: Claims;
  /** The raw key that signed. */
  readonly publicKey: FreshBytes;
  /** With the option `cosigner`: which of its keys cosigned. */
  readonly cosigner?: PlatformKey;
}

/** These bring a key, say where to fetch one, or change the rules. */
const REFUSED_PARAMETERS = ['jwk', 'jku', 'x5c', 'x5u', 'crit', 'b64'];

/**
 * Gives a token's claims only if its signature, type, audience and time all hold. It does not
 * detect replays: for that, remember `claims.jti` until `claims.exp` plus any `clockTolerance`.
 *
 * @param token What `signJws` gave.
 * @param options One of `publicKey` and `publicKeys`, and `type`. Optionally `audience`, `at`,
 *   `clockTolerance` and `cosigner`.
 * @throws `ERR_INVALID_FORMAT` if it is malformed or over 1,048,576 characters, lacks half of a
 *   hybrid, or has a key or `crit` in its header.
 * @throws `ERR_WRONG_SIGNER` if it names another key, or none of the `cosigner` keys signed it.
 * @throws `ERR_BAD_SIGNATURE` if it names this key, but does not match it or its algorithm.
 * @throws `ERR_TOKEN_MISMATCH` if it is genuine, but of another type or for another audience.
 * @throws `ERR_TOKEN_EXPIRED` if it is otherwise good, but has expired or is not yet valid.
 * @throws `ERR_INVALID_ARGUMENT`, `ERR_INVALID_KEY` or `ERR_UNSUPPORTED_ALGORITHM` for a bad option
 *   or key.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signJws, verifyJws } from 'picnic-pq/jws';
 *
 * const { secretKey, publicKey } = keygen();
 * const token = await signJws({ order: 7 }, { secretKey, type: 'receipt+jwt', expiresIn: 300 });
 *
 * const asRefund = verifyJws(token, { publicKey, type: 'refund+jwt' });
 * await asRefund.catch((error) => error.code); // => 'ERR_TOKEN_MISMATCH'
 * ```
 */
export async function verifyJws(token: string, options: VerifyJwsOptions): Promise<VerifiedJws> {
  const checked = checkOptions(options, [
    'publicKey',
    'publicKeys',
    'type',
    'audience',
    'at',
    'clockTolerance',
    'cosigner',
  ]);
  const type = checkText(checked.type, 'type');
  const expectations = expectationsOf(checked);
  const cosigners = checked.cosigner === undefined ? undefined : publicCosigners(checked.cosigner);
  const findKey = keyFinder(checked.publicKey, checked.publicKeys);
  if (typeof token !== 'string') {
    throw invalidArgument('The token must be a string. Read a body as text, and do not parse it.');
  }

  const { payload, signatures } = readJws(token);
  const [picnic, other] = halvesOf(signatures);
  const { scheme, bytes: publicKey } = findKey(picnic.header.kid);
  if (picnic.header.alg !== scheme.set.name) {
    throw badSignature(`The token's alg is not ${scheme.set.name}, which is that of its key.`);
  }
  if (!(await verifyConcurrently(picnic.signature, picnic.signingInput, publicKey))) {
    throw badSignature('The token does not match its signature. It is damaged or forged.');
  }
  const cosigner = cosigners && (await cosignerOf(other, cosigners));

  const { typ } = picnic.header;
  if (typeof typ !== 'string' || mediaTypeOf(typ) !== mediaTypeOf(type)) {
    throw mismatch(`The token is not of the type ${JSON.stringify(type)}.`);
  }
  const claims = checkClaims(decodeJson(payload, 'its payload'), expectations);
  return { claims, publicKey: publicKey as FreshBytes, ...(cosigner && { cosigner }) };
}

function expectationsOf({ audience, at, clockTolerance = 0 }: VerifyJwsOptions): Expectations {
  if (!Number.isFinite(clockTolerance) || clockTolerance < 0) {
    throw invalidArgument('clockTolerance must be a number of seconds, 0 or more.');
  }
  return {
    audience: audience === undefined ? undefined : checkText(audience, 'audience'),
    now: (at === undefined ? Date.now() : checkDate(at, 'at').getTime()) / 1000,
    clockTolerance,
  };
}

/** The Picnic signature, and the cosigner's if it is a hybrid. They may stand in either order. */
function halvesOf(signatures: JwsSignature[]): [JwsSignature, JwsSignature?] {
  const refused = REFUSED_PARAMETERS.find((name) =>
    signatures.some(({ header }) => name in header),
  );
  if (refused) {
    throw invalidFormat(
      `The token's header has ${refused}, which is never used, and so is refused.`,
    );
  }
  const [first, second] = signatures as [JwsSignature, JwsSignature?];
  const { hybrid, typ } = first.header;
  if (!second) {
    if (hybrid !== undefined) {
      throw malformedToken('it is one half of a hybrid');
    }
    return [first];
  }
  const kids = Array.isArray(hybrid) && hybrid.length === 2 ? hybrid : [];
  const [picnic, other] = kids.map((kid) => signatures.find(({ header }) => header.kid === kid));
  const isShared = (kid: unknown, at: number) =>
    typeof kid === 'string' && Object(second.header.hybrid)[at] === kid;
  if (!picnic || !other || picnic === other || !kids.every(isShared) || second.header.typ !== typ) {
    throw badSignature("The token's two signatures are not the halves of one hybrid.");
  }
  return [picnic, other];
}

async function cosignerOf(
  half: JwsSignature | undefined,
  cosigners: PublicCosigner[],
): Promise<PlatformKey> {
  if (!half) {
    throw wrongSigner('The token has no cosigner, and one is required.');
  }
  const { header, signature, signingInput } = half;
  let isNamed = false;
  for (const { key, jwsAlgorithm, ecdsa, answersTo, verify } of cosigners) {
    if (await answersTo(header.kid)) {
      if (header.alg === jwsAlgorithm && (await verify(signature, signingInput, ecdsa?.jwsHash))) {
        return key;
      }
      isNamed ||= key.extractable;
    }
  }
  throw isNamed
    ? badSignature("The token does not match its cosigner's signature. It is damaged or forged.")
    : wrongSigner('The token was not cosigned by the expected key.');
}

/** RFC 7515, section 4.1.9. */
function mediaTypeOf(type: string): string {
  const lowerCase = type.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return lowerCase.includes('/') ? lowerCase : `application/${lowerCase}`;
}
