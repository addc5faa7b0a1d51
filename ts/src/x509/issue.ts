/** The certificate authority: self-signed roots, and certificates for requests. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, invalidKey } from '../errors.ts';
import { type Certificate, ownKeyIdentifier, writeToBeSigned } from '../formats/certificate.ts';
import { BIT_STRING, SEQUENCE } from '../formats/der/tags.ts';
import { invalidFormat } from '../formats/failures.ts';
import type { Encoded } from '../formats/items.ts';
import { hasEmptyPart, type Name } from '../formats/names/name.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { SHORT_NAMES } from '../formats/names/types.ts';
import { encodePublicKeyInfo, keyIdentifierOf } from '../formats/public-key-info.ts';
import { writeSigned } from '../formats/signature.ts';
import { type SigningKey, type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { randomBytes } from '../runtime/random.ts';
import { isForKey, parseCertificates } from './certificates.ts';
import { bestFit, throwWorst } from './faults.ts';
import { checkRequest, parseRequest } from './request.ts';
import { issuerFaults, validityFaults } from './rules.ts';
import { readTerms, TERM_OPTIONS, type Terms } from './terms.ts';
import type { RequestOptions, TermOptions } from './types.ts';

const SERIAL_NUMBER_BYTES = 16;

export interface SelfSignedOptions extends RequestOptions, TermOptions {}

export interface IssueOptions extends SigningKeyOptions, TermOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
  /** Accepts a request that was signed over a digest. */
  allowPrehash?: boolean | undefined;
}

interface Party {
  readonly name: Name;
  readonly keyIdentifier: Uint8Array;
}

interface Subject extends Party {
  readonly publicKeyInfo: Uint8Array;
}

interface Issuer extends Party {
  readonly key: SigningKey;
}

/** A certificate, in DER, that is signed with its own key. With `ca`, it is a root. */
export async function createSelfSigned(options: SelfSignedOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, ['subject', 'secretKey', 'signer', ...TERM_OPTIONS]);
  const name = parseNewName(checked.subject, 'subject');
  const terms = readTerms(checked);
  return withSigningKey(checked, (key) => {
    const self = { name, keyIdentifier: keyIdentifierOf(key.publicKey) };
    const publicKeyInfo = encodePublicKeyInfo(key.publicKey);
    return certify({ ...self, publicKeyInfo }, { ...self, key }, terms);
  });
}

/** A certificate, in DER. Only the subject and the key are taken from the request. */
export async function issueCertificate(
  request: Encoded,
  options: IssueOptions,
): Promise<FreshBytes> {
  const checked = checkOptions(options, [
    'issuer',
    'secretKey',
    'signer',
    'allowPrehash',
    ...TERM_OPTIONS,
  ]);
  const terms = readTerms(checked);
  const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
  const parsed = parseRequest(request);
  checkSubject(parsed.subject);
  const authorities = parseCertificates([checked.issuer], 'issuer');
  const faultsOf = (authority: Certificate) => [
    ...issuerFaults(authority, { casBelow: terms.ca ? 1 : 0, isRoot: true }),
    ...validityFaults(authority, terms.validity.notBefore),
  ];
  return withSigningKey(checked, async (key) => {
    const own = authorities.filter((certificate) => isForKey(certificate, key.publicKey));
    const authority = bestFit(own, faultsOf);
    if (!authority) {
      throw invalidKey("The signing key is not the one in the issuer's certificate.");
    }
    await checkRequest(parsed, allowPrehash);
    throwWorst(faultsOf(authority));
    return certify(
      {
        name: parsed.subject,
        keyIdentifier: keyIdentifierOf(parsed.key),
        publicKeyInfo: parsed.key.der,
      },
      { name: authority.subject, keyIdentifier: ownKeyIdentifier(authority), key },
      terms,
    );
  });
}

/** Refuses a name that would make a certificate which other tools cannot load. */
function checkSubject(name: Name): void {
  if (name.parts.length === 0 || hasEmptyPart(name)) {
    throw invalidArgument('The request has an empty subject, or one with an empty part.');
  }
  for (const { type, value, text } of name.parts.flat()) {
    // A postal address and a unique identifier are the values other than text that are in use.
    const isOtherValue = !SHORT_NAMES.has(type) && [SEQUENCE, BIT_STRING].includes(value.tag);
    if (!text && !isOtherValue) {
      const label = SHORT_NAMES.get(type) ?? type;
      throw invalidFormat(`The request's subject has a ${label} that is empty or is not text.`);
    }
  }
}

function certify(subject: Subject, issuer: Issuer, terms: Terms): Promise<FreshBytes> {
  const { validity, ...powers } = terms;
  const toBeSigned = writeToBeSigned({
    serialNumber: randomSerialNumber(),
    issuer: issuer.name,
    validity,
    subject: subject.name,
    publicKeyInfo: subject.publicKeyInfo,
    extensions: {
      ...powers,
      keyIdentifier: subject.keyIdentifier,
      issuerKeyIdentifier: issuer.keyIdentifier,
    },
  });
  return writeSigned(toBeSigned, issuer.key);
}

/** The top bits 01 make it positive, and its encoding the shortest. */
function randomSerialNumber(): FreshBytes {
  const bytes = randomBytes(SERIAL_NUMBER_BYTES);
  bytes[0] = ((bytes[0] as number) & 0x3f) | 0x40;
  return bytes;
}
