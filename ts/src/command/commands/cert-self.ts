import type { Command } from 'commander';
import { certificateToPem, createSelfSigned } from '../../x509/index.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import {
  caOption,
  daysOption,
  examples,
  ownSubjectOption,
  passphraseFileOption,
  pathLengthOption,
  requiredOutOption,
  secretKeyOption,
} from '../options.ts';

interface Options {
  key: string;
  passphraseFile?: string;
  subject: string;
  ca?: boolean;
  pathLength?: number;
  days?: number;
  out: string;
}

export function addCertSelf(cert: Command): void {
  cert
    .command('self')
    .description('make a self-signed certificate, such as a root')
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(ownSubjectOption())
    .addOption(caOption())
    .addOption(pathLengthOption())
    .addOption(daysOption())
    .addOption(requiredOutOption('the certificate'))
    .addHelpText(
      'after',
      examples('cert self --key root.key --subject "CN=Example Root" --ca --out root.crt'),
    )
    .action(selfSign);
}

async function selfSign({ key, passphraseFile, out, ...terms }: Options): Promise<void> {
  const output = prepareOutput(out, [key, passphraseFile]);
  const certificate = await withSecretKey(key, passphraseFile, (secretKey) =>
    createSelfSigned({ ...terms, secretKey }),
  );
  await output.write(certificateToPem(certificate), 'the certificate');
}
