import type { Command } from 'commander';
import { certificateToPem, issueCertificate, verifyRequest } from '../../x509/index.ts';
import { about, judging } from '../failure.ts';
import { readCertificateFile } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { readRequestFile } from '../files/request.ts';
import {
  allowPrehashOption,
  caOption,
  daysOption,
  examples,
  passphraseFileOption,
  pathLengthOption,
  requiredOutOption,
} from '../options.ts';

interface Options {
  request: string;
  caCert: string;
  caKey: string;
  passphraseFile?: string;
  ca?: boolean;
  pathLength?: number;
  days?: number;
  allowPrehash?: boolean;
  out: string;
}

export function addCertIssue(cert: Command): void {
  cert
    .command('issue')
    .summary('issue a certificate for a request')
    .description(
      "Check a request's signature, and issue a certificate for its subject and key. " +
        'Any extensions that it asks for are ignored.',
    )
    .requiredOption('--request <file>', 'the request, for a Picnic, RSA or EC key')
    .requiredOption('--ca-cert <file>', "the issuer's certificate")
    .requiredOption('--ca-key <file>', "the issuer's secret key")
    .addOption(passphraseFileOption())
    .addOption(caOption())
    .addOption(pathLengthOption())
    .addOption(daysOption())
    .addOption(allowPrehashOption())
    .addOption(requiredOutOption('the certificate'))
    .addHelpText(
      'after',
      examples(
        'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
      ),
    )
    .action(issue);
}

async function issue(options: Options): Promise<void> {
  const { request: path, caCert, caKey, passphraseFile, out, ...terms } = options;
  const output = prepareOutput(out, [path, caCert, caKey, passphraseFile]);
  const issuer = await readCertificateFile(caCert);
  const { der, subject } = await readRequestFile(path);
  // Issuing checks it too, but could not tell us whether the request or the issuer is at fault.
  await judging(path, () => verifyRequest(der, { allowPrehash: terms.allowPrehash }));

  const certificate = await withSecretKey(caKey, passphraseFile, (secretKey) =>
    about(caCert, () => issueCertificate(der, { ...terms, issuer, secretKey })),
  );
  await output.write(certificateToPem(certificate), `the certificate of ${subject}`);
}
