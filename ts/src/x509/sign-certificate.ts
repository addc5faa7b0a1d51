/** Signing a certificate, once its subject and its terms are settled. */

import { type FreshBytes, join } from '../arguments/bytes.ts';
import { invalidArgument, invalidKey, type PicnicError } from '../errors.ts';
import { BIT_STRING, SEQUENCE } from '../formats/der/tags.ts';
import {
  encodePublicKeyInfo,
  keyIdentifierOf,
  type PublicKeyInfo,
} from '../formats/keys/public-key-info.ts';
import type { SigningKey } from '../formats/keys/signing-key.ts';
import { SHORT_NAMES } from '../formats/names/attribute-types.ts';
import { hasEmptyPart, type Name } from '../formats/names/name.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { invalidFormat } from '../formats/refusals.ts';
import { writeSigned } from '../formats/signature.ts';
import {
  type Certificate,
  decodeToBeSigned,
  ownKeyIdentifier,
  writeToBeSigned,
} from '../formats/x509/certificate.ts';
import type { Request } from '../formats/x509/csr.ts';
import { isForKey, seemsIssuedBy } from './certificate-roles.ts';
import { purposesFor, type Terms } from './certificate-terms.ts';
import { nameOfPurpose, purposeFaults } from './extended-key-usage.ts';
import { bestFit, throwWorst } from './faults.ts';
import { breachesOf } from './name-constraints.ts';
import { issuerFaults, validityFaults } from './path-rules.ts';

/** Whom a certificate is for. */
export interface Subject {
  readonly subject: Name;
  readonly key: PublicKeyInfo;
}

/** `subject` is the issuer's choice, in place of the name that the CSR claims. */
export function subjectOf(request: Request, subject: string | undefined): Subject {
  const name =
    subject === undefined ? checkSubject(request.subject) : parseNewName(subject, 'subject');
  return { subject: name, key: request.key };
}

export function certifySelf(subject: Name, key: SigningKey, terms: Terms): Promise<FreshBytes> {
  const keyIdentifier = keyIdentifierOf(key.publicKey);
  const toBeSigned = writeToBeSigned({
    issuer: subject,
    validity: terms.validity,
    subject,
    publicKeyInfo: encodePublicKeyInfo(key.publicKey),
    extensions: {
      ...powersUnder(undefined, terms),
      keyIdentifier,
      issuerKeyIdentifier: keyIdentifier,
    },
  });
  return writeSigned(toBeSigned, key);
}

/** `issuersFile` holds the certificate of `signingKey`, and perhaps its chain. */
export function certify(
  { subject, key }: Subject,
  issuersFile: Certificate[],
  signingKey: SigningKey,
  terms: Terms,
): Promise<FreshBytes> {
  const purposes =
    terms.powers.extendedKeyUsages ?? terms.renewed?.extensions.extendedKeyUsages ?? [];
  const issuer = issuerFor(signingKey, issuersFile, (each) => [
    ...issuerFaults(each, { casBelow: terms.ca ? 1 : 0, isAnchor: true }),
    ...validityFaults(each, terms.start),
    ...purposes.flatMap((purpose) => purposeFaults([each], [purpose], nameOfPurpose(purpose))),
  ]);
  const toBeSigned = writeToBeSigned({
    issuer: issuer.subject,
    validity: terms.validity,
    subject,
    publicKeyInfo: key.der,
    extensions: {
      ...powersUnder(issuer, terms),
      keyIdentifier: terms.renewed?.extensions.keyIdentifier ?? keyIdentifierOf(key),
      issuerKeyIdentifier: ownKeyIdentifier(issuer),
      inherited: terms.renewed?.extensions.encodings,
    },
  });
  const draft = decodeToBeSigned(join(toBeSigned));
  throwWorst(chainAbove(issuer, issuersFile).flatMap((ca) => breachesOf(ca, draft)));
  return writeSigned(toBeSigned, signingKey);
}

/** Of the certificates in the issuer's file, one of the signing key that has no fault. */
export function issuerFor(
  key: SigningKey,
  issuersFile: Certificate[],
  faultsOf: (issuer: Certificate) => PicnicError[],
): Certificate {
  const own = issuersFile.filter((certificate) => isForKey(certificate, key.publicKey.bytes));
  const issuer = bestFit(own, faultsOf);
  if (!issuer) {
    throw invalidKey("The signing key is not the one in the issuer's certificate.");
  }
  throwWorst(faultsOf(issuer));
  return issuer;
}

function powersUnder(
  issuer: Certificate | undefined,
  { powers, isForDocuments }: Terms,
): Terms['powers'] {
  return isForDocuments ? { ...powers, extendedKeyUsages: purposesFor(issuer) } : powers;
}

/** The issuer, and those CAs above it that its file holds. */
function chainAbove(issuer: Certificate, issuersFile: Certificate[]): Certificate[] {
  const chain = new Set([issuer]);
  for (const below of chain) {
    chain.add(issuersFile.find((each) => seemsIssuedBy(below, each)) ?? below);
  }
  return [...chain];
}

/** Refuses a name that would make a certificate which other tools cannot load. */
function checkSubject(name: Name): Name {
  if (name.parts.length === 0 || hasEmptyPart(name)) {
    throw invalidArgument('The CSR has an empty subject, or one with an empty part.');
  }
  for (const { type, value, text } of name.parts.flat()) {
    // A postal address and a unique identifier are the values other than text that are in use.
    const isOtherValue = !SHORT_NAMES.has(type) && [SEQUENCE, BIT_STRING].includes(value.tag);
    if (!text && !isOtherValue) {
      const label = SHORT_NAMES.get(type) ?? type;
      throw invalidFormat(`The CSR's subject has a ${label} that is empty or is not text.`);
    }
  }
  return name;
}
