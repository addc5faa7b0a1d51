import { encodePart } from '#base64url';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import {
  type EncodedSignature,
  encodeJson,
  type JsonObject,
  MAX_TOKEN_LENGTH,
  signingInputOf,
  writeJws,
} from '../formats/jws.ts';
import { type CosignerKeyPair, signingCosigner } from '../formats/keys/cosigner.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/keys/signing-key.ts';
import { fingerprint } from '../operations/picnic.ts';
import { checkText, completeClaims } from './claims.ts';

/** The key that signs a token, and what the token is good for. */
export interface SignJwsOptions extends SigningKeyOptions {
  /** What kind of message it is, such as `'example-webhook+jwt'`. The verifier must name the same. */
  type: string;
  /** The whole seconds until it expires, from 1 to under 31 years, or `false` for never. */
  expiresIn: number | false;
  /** Whom it is for. A verifier must then name itself as one of them. */
  audience?: string | readonly string[] | undefined;
  /**
   * An Ed25519, ECDSA or ML-DSA key pair that signs too, for a hybrid. The token is then a JWS in
   * general JSON form.
   */
  cosigner?: CosignerKeyPair | undefined;
}

/**
 * Signs claims as a JWS. It adds `iat`, `exp`, `aud` and, unless the claims have one, a random `jti`.
 *
 * @param claims A plain object that JSON can hold. It is not secret: anyone can read a token.
 * @param options One of `secretKey` and `signer`, `type` and `expiresIn`, and optionally `audience`
 *   and `cosigner`.
 * @returns The token, of at most 1,048,576 characters. It is too long for an HTTP header.
 * @throws `ERR_INVALID_ARGUMENT` for a bad option, for claims that JSON would change or that have
 *   `exp` or `iat`, or if the token would be too long.
 * @throws `ERR_INVALID_KEY` or `ERR_UNSUPPORTED_ALGORITHM` for a key that cannot sign it.
 * @throws `ERR_BAD_SIGNATURE` if a `signer`'s signature does not match its public key.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signJws, verifyJws } from 'picnic-pq/jws';
 *
 * const { secretKey, publicKey } = keygen();
 * const token = await signJws({ order: 7 }, { secretKey, type: 'receipt+jwt', expiresIn: 300 });
 * (await verifyJws(token, { publicKey, type: 'receipt+jwt' })).claims.order; // => 7
 * ```
 */
export async function signJws(claims: object, options: SignJwsOptions): Promise<string> {
  const checked = checkOptions(options, [
    'secretKey',
    'signer',
    'type',
    'expiresIn',
    'audience',
    'cosigner',
  ]);
  const typ = checkText(checked.type, 'type');
  const payload = encodeJson(completeClaims(claims, checked.expiresIn, checked.audience));
  checkLength(payload);

  async function signAs(
    header: JsonObject,
    sign: (signingInput: Uint8Array) => Promise<Uint8Array>,
  ): Promise<EncodedSignature> {
    const encoded = encodeJson(header);
    return {
      protected: encoded,
      signature: encodePart(await sign(signingInputOf(encoded, payload))),
    };
  }

  return withSigningKey(checked, async ({ publicKey, sign }) => {
    const cosigner =
      checked.cosigner === undefined ? undefined : await signingCosigner(checked.cosigner);
    const kid = fingerprint(publicKey.bytes);
    // Each half names both keys, so neither pairs with another key's half, or stands alone.
    const hybrid = cosigner && [kid, cosigner.fingerprint];
    const signatures = [await signAs({ alg: publicKey.scheme.set.name, kid, typ, hybrid }, sign)];
    if (cosigner) {
      const header = { alg: cosigner.jwsAlgorithm, kid: cosigner.fingerprint, typ, hybrid };
      signatures.push(
        await signAs(header, (input) => cosigner.sign(input, cosigner.ecdsa?.jwsHash)),
      );
    }
    return checkLength(writeJws(payload, signatures));
  });
}

function checkLength(token: string): string {
  if (token.length > MAX_TOKEN_LENGTH) {
    throw invalidArgument(
      `The token would be over ${MAX_TOKEN_LENGTH} characters. Sign so much data as a document.`,
    );
  }
  return token;
}
