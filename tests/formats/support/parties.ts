import { keygen } from 'picnic-pq';
import { createRequest, createSelfSigned, issueCertificate } from 'picnic-pq/x509';
import { sampleBytes } from '../../support/helpers.ts';

export { DAY, inDays } from './days.ts';

export const keysOf = (name: string, set = 'picnic-L1-full') =>
  keygen(set, { seed: sampleBytes(name, 32) });

/** A key pair with a certificate for `CN=name`, which is self-signed if there is no issuer. */
export async function party(
  name: string,
  issuer?,
  { keys = keysOf(name), subject = `CN=${name}`, ...terms } = {},
) {
  const own = { subject, secretKey: keys.secretKey };
  const certificate = issuer
    ? await issueCertificate(await createRequest(own), {
        issuer: issuer.certificate,
        secretKey: issuer.secretKey,
        ...terms,
      })
    : await createSelfSigned({ ...own, ...terms });
  return { ...keys, certificate };
}

export type Party = Awaited<ReturnType<typeof party>>;
