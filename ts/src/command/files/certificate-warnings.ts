/** Warnings of what the library allows, but a verifier or a TLS peer will refuse. */

import { equalBytes } from '../../formats/bytes.ts';
import { parameterSetOf, parameterSets } from '../../index.ts';
import { PURPOSES } from '../../x509/extended-key-usage.ts';
import type { CertificateInfo } from '../../x509/index.ts';
import { toText } from '../fields.ts';
import { warn } from '../terminal/print.ts';

const TLS_USAGES: readonly string[] = [PURPOSES.serverAuth, PURPOSES.clientAuth];
/** The limit of a handshake's signature, and of a session ticket that holds a client's certificate. */
const MAX_TLS_BYTES = 65_535;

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

export function warnIfOutlivesIssuer(issued: CertificateInfo, issuers: CertificateInfo[]): void {
  const issuerEnd = new Date(Math.max(...issuers.map(({ notAfter }) => notAfter.getTime())));
  if (issued.notAfter > issuerEnd) {
    warn(
      `The certificate outlives its issuer's, which expires at ${toText(issuerEnd)}. ` +
        "After that it verifies only if the issuer's is renewed. --days makes it shorter.",
    );
  }
}

export function warnIfUnfitForTls(issued: CertificateInfo, issuers: CertificateInfo[]): void {
  const { ca, publicKey, extendedKeyUsages: usages = TLS_USAGES } = issued;
  if (ca || !usages.some((usage) => TLS_USAGES.includes(usage))) {
    return;
  }
  const set = publicKey && parameterSetOf(publicKey);
  const sent = [issued, ...issuers.filter(({ subject, issuer }) => subject !== issuer)];
  const cure = `Sets that fit are ${setsForTls().join(', ')}.`;
  if (set && !setsForTls().includes(set.name)) {
    warn(
      `Each TLS handshake will fail, since ${set.name}'s signatures are too long for it. ${cure}`,
    );
  } else if (sent.some(({ der }) => der.length > MAX_TLS_BYTES)) {
    warn(`TLS handshakes may fail, since a CA's signature in this chain is too long. ${cure}`);
  }
}

function setsForTls(): string[] {
  return Object.values(parameterSets)
    .filter(({ lengths }) => lengths.maxSignature <= MAX_TLS_BYTES)
    .map(({ name }) => name);
}
