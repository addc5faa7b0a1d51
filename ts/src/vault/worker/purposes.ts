/**
 * What a key of each purpose signs. The three kinds of message cannot pass for each other: one with
 * a context starts with a letter, signed attributes with a SET, and the rest with a SEQUENCE.
 */

import { CertificationRequestInfo } from '@peculiar/asn1-csr';
import { TBSCertificate } from '@peculiar/asn1-x509';
import { readClaims, SIGNING_ALGORITHMS } from '../../document/attributes.ts';
import { PicnicError } from '../../errors.ts';
import { equalBytes, fromExactDer } from '../../formats/der.ts';
import { SEQUENCE_TAG, SET_TAG } from '../../formats/header.ts';
import { fromPublicKeyInfo } from '../../formats/public-key-info.ts';
import type { KeyInfo, Purpose } from '../protocol.ts';

const RULES: Record<Purpose, string> = {
  messages: 'signs only with a context',
  documents: 'signs only through signDocument and createRequest',
  certificates: 'signs only through picnic-pq/x509',
};

export function checkPurpose(key: KeyInfo, message: Uint8Array, hasContext: boolean): void {
  const isAllowed =
    key.purpose === 'messages' ? hasContext : !hasContext && isItsKind(key, message);
  if (!isAllowed) {
    throw wrongPurpose(`This key is for ${key.purpose}, so it ${RULES[key.purpose]}.`);
  }
}

export function wrongPurpose(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_PURPOSE', message);
}

/** A key may also ask for its own certificate, or it could never get one. */
function isItsKind({ purpose, publicKey }: KeyInfo, message: Uint8Array): boolean {
  const isOwnRequest = () => {
    const { subjectPKInfo } = fromExactDer(message, CertificationRequestInfo, 'a request');
    return equalBytes(fromPublicKeyInfo(subjectPKInfo), publicKey);
  };
  const isItsWork = () =>
    purpose === 'documents'
      ? readClaims(message, SIGNING_ALGORITHMS)
      : fromExactDer(message, TBSCertificate, 'a certificate');
  // The parser also takes other tags in place of these.
  const [tag] = message;
  const tagOfWork = purpose === 'documents' ? SET_TAG : SEQUENCE_TAG;
  return (tag === tagOfWork && holds(isItsWork)) || (tag === SEQUENCE_TAG && holds(isOwnRequest));
}

function holds(check: () => unknown): boolean {
  try {
    return Boolean(check());
  } catch {
    return false;
  }
}
