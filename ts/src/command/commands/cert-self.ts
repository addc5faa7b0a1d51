import { type CertificateInfo, createSelfSigned, readCertificates } from '../../x509/index.ts';
import {
  type CertificateFlags,
  certificateOptions,
  termsOf,
} from '../arguments/certificate-options.ts';
import { ownSubjectOption, requiredOutOption, signingKeyOptions } from '../arguments/options.ts';
import { warnIfUnfitForTls } from '../files/certificate-warnings.ts';
import { writeCertificates } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { CERTIFICATE } from '../files/output-kinds.ts';
import type { Subcommand } from '../subcommand.ts';

interface Options extends CertificateFlags {
  key: string;
  passphraseFile?: string;
  subject: string;
  out: string;
}

export const certSelfCommand: Subcommand = {
  name: 'self',
  summary: 'make a self-signed certificate, such as a root',
  description: "Make a certificate that is signed with its own key. With --ca, it is a root CA's.",
  options: [
    ...signingKeyOptions(),
    ownSubjectOption(),
    requiredOutOption('the certificate'),
    ...certificateOptions('365, or 3650 with --ca'),
  ],
  examples: ['cert self --key root.key --subject "CN=Example Root" --ca --out root.crt'],
  run: selfSign,
};

async function selfSign(options: Options, inputs: string[]): Promise<void> {
  const { key, passphraseFile, subject, out } = options;
  const output = prepareOutput(out, CERTIFICATE, inputs);
  const der = await withSecretKey(key, passphraseFile, (secretKey) =>
    createSelfSigned({ ...termsOf(options), subject, secretKey }),
  );
  const [certificate] = readCertificates(der) as [CertificateInfo];
  await writeCertificates(output, [certificate]);
  warnIfUnfitForTls(certificate, []);
}
