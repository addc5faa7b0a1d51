import type { Command } from 'commander';
import { createRequest, requestToPem } from '../../x509/index.ts';
import {
  examples,
  ownSubjectOption,
  passphraseFileOption,
  requiredOutOption,
  secretKeyOption,
} from '../arguments/options.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { CSR } from '../files/output-kinds.ts';

interface Options {
  key: string;
  passphraseFile?: string;
  subject: string;
  out: string;
}

export function addCertRequest(cert: Command): void {
  cert
    .command('request')
    .summary('make a certificate signing request (CSR)')
    .description('Make a certificate signing request (CSR), to send to a CA.')
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(ownSubjectOption())
    .addOption(requiredOutOption('the CSR'))
    .addHelpText(
      'after',
      examples('cert request --key alice.key --subject CN=Alice,O=Example --out alice.csr'),
    )
    .action(makeCsr);
}

async function makeCsr({ key, passphraseFile, subject, out }: Options): Promise<void> {
  const output = prepareOutput(out, CSR, [key, passphraseFile]);
  const csr = await withSecretKey(key, passphraseFile, (secretKey) =>
    createRequest({ subject, secretKey }),
  );
  await output.write(requestToPem(csr), 'the CSR');
}
