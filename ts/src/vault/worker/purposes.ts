/**
 * What a key of each purpose signs. The kinds of message cannot pass for each other: one with a
 * context starts with a label that has a space, a token with base64url of JSON, signed attributes
 * with a SET, and the rest with a SEQUENCE.
 */

import { readClaims, SIGNING_DIGESTS, signingAlgorithms } from '../../document/attributes.ts';
import { PicnicError } from '../../errors.ts';
import { equalBytes } from '../../formats/bytes.ts';
import { readValue, type Value } from '../../formats/der/reader.ts';
import { SET } from '../../formats/der/tags.ts';
import { headerOfSigningInput } from '../../formats/jws.ts';
import { Budget } from '../../formats/limits.ts';
import { attempt } from '../../formats/refusals.ts';
import { readToBeSigned } from '../../formats/x509/certificate.ts';
import { readTbsCertList } from '../../formats/x509/crl.ts';
import { readRequestFields } from '../../formats/x509/csr.ts';
import type { KeyInfo, Purpose } from '../protocol.ts';

const RULES: Record<Purpose, string> = {
  messages: 'signs only with a context',
  documents: 'signs only through signDocument and createRequest',
  certificates: 'signs only through picnic-pq/x509',
  tokens: 'signs only through signJws',
};

export function checkPurpose(key: KeyInfo, message: Uint8Array, hasContext: boolean): void {
  const isPlainKind = key.purpose === 'tokens' ? isOwnToken : isItsKind;
  const isAllowed =
    key.purpose === 'messages' ? hasContext : !hasContext && isPlainKind(key, message);
  if (!isAllowed) {
    throw wrongPurpose(`This key is for ${key.purpose}, so it ${RULES[key.purpose]}.`);
  }
}

export function wrongPurpose(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_PURPOSE', message);
}

function isOwnToken({ set, fingerprint }: KeyInfo, message: Uint8Array): boolean {
  const { alg, kid, typ } = headerOfSigningInput(message) ?? {};
  return alg === set && kid === fingerprint && typeof typ === 'string';
}

/** A key may also ask for its own certificate, or it could never get one. */
function isItsKind({ purpose, publicKey }: KeyInfo, message: Uint8Array): boolean {
  const holds = (check: (value: Value) => unknown): boolean => {
    const source = { what: 'a message to sign', rules: 'DER', budget: new Budget() } as const;
    return attempt(() => Boolean(check(readValue(message, source)))) === true;
  };
  const isOwnCsr = (value: Value) => {
    const requested = readRequestFields(value).key.publicKey;
    return requested && equalBytes(requested, publicKey);
  };
  const isAttributes = () =>
    Object.values(SIGNING_DIGESTS).some((hash) =>
      holds((value) => readClaims(value.expect(SET), signingAlgorithms(hash))),
    );
  const isCertificateOrCrl = () => holds(readToBeSigned) || holds(readTbsCertList);
  return (purpose === 'documents' ? isAttributes() : isCertificateOrCrl()) || holds(isOwnCsr);
}
