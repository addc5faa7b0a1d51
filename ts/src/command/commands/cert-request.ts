import { createRequest, requestToPem } from '../../x509/index.ts';
import { ownSubjectOption, requiredOutOption, signingKeyOptions } from '../arguments/options.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { CSR } from '../files/output-kinds.ts';
import type { Subcommand } from '../subcommand.ts';

interface Options {
  key: string;
  passphraseFile?: string;
  subject: string;
  out: string;
}

export const certRequestCommand: Subcommand = {
  name: 'request',
  summary: 'make a certificate signing request (CSR)',
  description: 'Make a certificate signing request (CSR), to send to a CA.',
  options: [...signingKeyOptions(), ownSubjectOption(), requiredOutOption('the CSR')],
  examples: ['cert request --key alice.key --subject CN=Alice,O=Example --out alice.csr'],
  run: makeCsr,
};

async function makeCsr(options: Options, inputs: string[]): Promise<void> {
  const { key, passphraseFile, subject, out } = options;
  const output = prepareOutput(out, CSR, inputs);
  const csr = await withSecretKey(key, passphraseFile, (secretKey) =>
    createRequest({ subject, secretKey }),
  );
  await output.write(requestToPem(csr), 'the CSR');
}
