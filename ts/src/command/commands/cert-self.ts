import type { Command } from 'commander';
import { type CertificateInfo, createSelfSigned, readCertificates } from '../../x509/index.ts';
import {
  addCertificateOptions,
  type CertificateFlags,
  certificateOptionsOf,
} from '../arguments/certificate-options.ts';
import {
  examples,
  ownSubjectOption,
  passphraseFileOption,
  requiredOutOption,
  secretKeyOption,
} from '../arguments/options.ts';
import { warnIfUnfitForTls } from '../files/certificate-warnings.ts';
import { writeCertificates } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { CERTIFICATE } from '../files/output-kinds.ts';

interface Options extends CertificateFlags {
  key: string;
  passphraseFile?: string;
  subject: string;
  out: string;
}

export function addCertSelf(cert: Command): void {
  const command = cert
    .command('self')
    .summary('make a self-signed certificate, such as a root')
    .description(
      "Make a certificate that is signed with its own key. With --ca, it is a root CA's.",
    )
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(ownSubjectOption())
    .addOption(requiredOutOption('the certificate'));
  addCertificateOptions(command, '365, or 3650 with --ca')
    .addHelpText(
      'after',
      examples('cert self --key root.key --subject "CN=Example Root" --ca --out root.crt'),
    )
    .action(selfSign);
}

async function selfSign(options: Options): Promise<void> {
  const { key, passphraseFile, subject, out } = options;
  const output = prepareOutput(out, CERTIFICATE, [key, passphraseFile]);
  const der = await withSecretKey(key, passphraseFile, (secretKey) =>
    createSelfSigned({ ...certificateOptionsOf(options), subject, secretKey }),
  );
  const [certificate] = readCertificates(der) as [CertificateInfo];
  await writeCertificates(output, [certificate]);
  warnIfUnfitForTls(certificate, []);
}
