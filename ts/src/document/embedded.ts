/** The certificates and CRLs that travel with a signature. Anyone can add or remove one. */

import type { PicnicError } from '../errors.ts';
import type { SignedData } from '../formats/cms/signed-data.ts';
import type { Value } from '../formats/der/reader.ts';
import { SEQUENCE } from '../formats/der/tags.ts';
import type { Bundle } from '../formats/files/select-items.ts';
import { attempt, isRefusal, successes, unlessRefused } from '../formats/refusals.ts';
import { type Certificate, readCertificate } from '../formats/x509/certificate.ts';
import { once } from '../runtime/once.ts';
import type { HeldCrl, PathInputs } from '../x509/path.ts';
import { CertificatePool } from '../x509/pools.ts';
import { readEmbeddedCrls } from '../x509/trust-files.ts';
import { againstPolicy } from './attributes.ts';

export const MAX_CERTIFICATES = 32;

/** Each part is read when it is first needed, since a check by key needs none. */
export interface Embedded {
  certificates(): EmbeddedCertificates;
  crls(): HeldCrl[];
}

interface EmbeddedCertificates {
  /** In the order of the file. */
  readonly readable: Certificate[];
  readonly pool: CertificatePool;
  /** Why each of the others could not be read. That matters only if it may be a signer's. */
  readonly unreadable: PicnicError[];
}

/** `file` is the one that holds the signature, which as PEM may have other blocks. */
export function embeddedIn(signedData: SignedData, file?: Bundle): Embedded {
  const isX509 = ({ tag }: Value) => tag === SEQUENCE;
  const certificates = signedData.certificates.filter(isX509);
  if (certificates.length > MAX_CERTIFICATES) {
    throw againstPolicy(`it holds more than ${MAX_CERTIFICATES} certificates`);
  }
  const valuesOf = (read: () => Value[] | undefined) => unlessRefused(attempt(read)) ?? [];
  return {
    certificates: once(() => {
      const outcomes = [...certificates, ...valuesOf(() => file?.valuesOf('certificate'))].map(
        (value) => attempt(() => readCertificate(value.as('DER', 'a certificate'))),
      );
      const readable = successes(outcomes);
      return {
        readable,
        pool: new CertificatePool(readable),
        unreadable: outcomes.filter(isRefusal),
      };
    }),
    crls: once(() =>
      readEmbeddedCrls([
        ...valuesOf(() => signedData.crls?.items(signedData.crls.tag).filter(isX509)),
        ...valuesOf(() => file?.valuesOf('revocation list')),
      ]),
    ),
  };
}

export function withEmbedded<Inputs extends PathInputs>(
  inputs: Inputs,
  embedded: Embedded,
): Inputs {
  return {
    ...inputs,
    intermediates: [...inputs.intermediates, embedded.certificates().pool],
    crls: [...inputs.crls, ...embedded.crls()],
  };
}
