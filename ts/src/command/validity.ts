/** Warnings of what the library allows, but a verifier will refuse for its dates. */

import { equalBytes } from '../formats/bytes.ts';
import type { CertificateInfo } from '../x509/index.ts';
import { toText } from './facts.ts';
import { warn } from './io/print.ts';

/** An old certificate does no harm beside a current one for the same key. */
export function warnIfOutOfDate(certificates: CertificateInfo[]): void {
  const now = new Date();
  const current = certificates.filter((each) => each.notBefore <= now && now <= each.notAfter);
  for (const { subject, publicKeyInfo, notBefore, notAfter } of certificates) {
    if (!current.some((each) => equalBytes(each.publicKeyInfo, publicKeyInfo))) {
      const fault =
        notAfter < now
          ? `expired at ${toText(notAfter)}`
          : `is not valid before ${toText(notBefore)}`;
      warn(`The certificate of "${subject}" ${fault}, so verify --trust will not accept it now.`);
    }
  }
}

export function warnIfOutlivesIssuer(
  issued: CertificateInfo,
  issuerBundle: CertificateInfo[],
  issuerKey: Uint8Array,
): void {
  const ends = issuerBundle
    .filter(({ publicKey }) => publicKey && equalBytes(publicKey, issuerKey))
    .map(({ notAfter }) => notAfter.getTime());
  const issuerEnd = new Date(Math.max(...ends));
  if (issued.notAfter > issuerEnd) {
    warn(
      `The certificate outlives its issuer's, which expires at ${toText(issuerEnd)}. ` +
        "After that it verifies only if the issuer's is renewed. --days makes it shorter.",
    );
  }
}
