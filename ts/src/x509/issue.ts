/** The certificate authority: self-signed roots, and certificates for requests. */

import {
  AuthorityKeyIdentifier,
  Certificate,
  Extensions,
  id_ce_authorityKeyIdentifier,
  id_ce_subjectKeyIdentifier,
  KeyIdentifier,
  type Name,
  SubjectKeyIdentifier,
  type SubjectPublicKeyInfo,
  TBSCertificate,
  Version,
} from '@peculiar/asn1-x509';
import type { FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, invalidKey } from '../errors.ts';
import { plainSignatureAlgorithm } from '../formats/algorithms.ts';
import { toDer } from '../formats/der.ts';
import type { Encoded } from '../formats/pem.ts';
import { keyIdentifierOf, toPublicKeyInfo } from '../formats/public-key-info.ts';
import { type SigningKey, type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { randomBytes } from '../random.ts';
import {
  isForKey,
  type Certificate as ParsedCertificate,
  parseCertificates,
} from './certificate.ts';
import { parseName } from './names.ts';
import { checkRequest, parseRequest } from './received-request.ts';
import { bestFit, checkIssuer, checkValidity } from './rules.ts';
import { extension, readTerms, TERM_OPTIONS, type Terms } from './terms.ts';
import type { RequestOptions, TermOptions } from './types.ts';

const SERIAL_NUMBER_BYTES = 16;

export interface SelfSignedOptions extends RequestOptions, TermOptions {}

export interface IssueOptions extends SigningKeyOptions, TermOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
  /** Accepts a request that was signed over a digest. */
  allowPrehash?: boolean | undefined;
}

interface Subject {
  readonly name: Name;
  readonly key: SubjectPublicKeyInfo;
}

interface Issuer {
  readonly name: Name;
  readonly keyIdentifier: Uint8Array;
  readonly key: SigningKey;
}

/** A certificate, in DER, that is signed with its own key. With `ca`, it is a root. */
export async function createSelfSigned(options: SelfSignedOptions): Promise<FreshBytes> {
  checkOptions(options, ['subject', 'secretKey', 'signer', ...TERM_OPTIONS]);
  const name = parseName(options.subject, 'subject');
  const terms = readTerms(options);
  return withSigningKey(options, (key) => {
    const subject = { name, key: toPublicKeyInfo(key.publicKey) };
    return certify(subject, { name, keyIdentifier: keyIdentifierOf(subject.key), key }, terms);
  });
}

/** A certificate, in DER. Only the subject and the key are taken from the request. */
export async function issueCertificate(
  request: Encoded,
  options: IssueOptions,
): Promise<FreshBytes> {
  checkOptions(options, ['issuer', 'secretKey', 'signer', 'allowPrehash', ...TERM_OPTIONS]);
  const terms = readTerms(options);
  const parsed = parseRequest(request);
  const { subject: name, subjectPKInfo } = parsed.request.certificationRequestInfo;
  if (name.length === 0 || Array.from(name).some((part) => part.length === 0)) {
    throw invalidArgument('The request has an empty subject, or one with an empty part.');
  }
  const authorities = parseCertificates([options.issuer], 'issuer');
  const checkAuthority = (certificate: ParsedCertificate): void => {
    checkIssuer(certificate, terms.ca ? 1 : 0);
    checkValidity(certificate, terms.validity.notBefore.getTime());
  };
  return withSigningKey(options, async (key) => {
    const own = authorities.filter((certificate) => isForKey(certificate, key.publicKey));
    const authority = bestFit(own, checkAuthority);
    if (!authority) {
      throw invalidKey("The signing key is not the one in the issuer's certificate.");
    }
    checkAuthority(authority);
    await checkRequest(parsed, options.allowPrehash);
    const issuer = { name: authority.fields.subject, keyIdentifier: authority.keyIdentifier, key };
    return certify({ name, key: subjectPKInfo }, issuer, terms);
  });
}

async function certify(subject: Subject, issuer: Issuer, terms: Terms): Promise<FreshBytes> {
  const ownLabel = new SubjectKeyIdentifier(keyIdentifierOf(subject.key));
  const keyIdentifier = new KeyIdentifier(issuer.keyIdentifier);
  const tbsCertificate = new TBSCertificate({
    version: Version.v3,
    serialNumber: randomSerialNumber().buffer,
    signature: plainSignatureAlgorithm(),
    issuer: issuer.name,
    validity: terms.validity,
    subject: subject.name,
    subjectPublicKeyInfo: subject.key,
    extensions: new Extensions([
      ...terms.extensions,
      extension(id_ce_subjectKeyIdentifier, ownLabel),
      extension(id_ce_authorityKeyIdentifier, new AuthorityKeyIdentifier({ keyIdentifier })),
    ]),
  });
  const signature = await issuer.key.sign(toDer(tbsCertificate));
  return toDer(
    new Certificate({
      tbsCertificate,
      signatureAlgorithm: plainSignatureAlgorithm(),
      signatureValue: signature.buffer,
    }),
  );
}

/** The top bits 01 make it positive, and its encoding the shortest. */
function randomSerialNumber(): FreshBytes {
  const bytes = randomBytes(SERIAL_NUMBER_BYTES);
  bytes[0] = ((bytes[0] as number) & 0x3f) | 0x40;
  return bytes;
}
