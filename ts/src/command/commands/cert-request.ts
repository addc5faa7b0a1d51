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
import { REQUEST } from '../files/output-kinds.ts';

interface Options {
  key: string;
  passphraseFile?: string;
  subject: string;
  out: string;
}

export function addCertRequest(cert: Command): void {
  cert
    .command('request')
    .description('make a request for a certificate, to send to a CA')
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(ownSubjectOption())
    .addOption(requiredOutOption('the request'))
    .addHelpText(
      'after',
      examples('cert request --key alice.key --subject CN=Alice,O=Example --out alice.csr'),
    )
    .action(makeRequest);
}

async function makeRequest({ key, passphraseFile, subject, out }: Options): Promise<void> {
  const output = prepareOutput(out, REQUEST, [key, passphraseFile]);
  const request = await withSecretKey(key, passphraseFile, (secretKey) =>
    createRequest({ subject, secretKey }),
  );
  await output.write(requestToPem(request), 'the request');
}
