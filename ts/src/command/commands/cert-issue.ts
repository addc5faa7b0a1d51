import type { Command } from 'commander';
import { decodeRequest } from '../../formats/request.ts';
import { readOne } from '../../formats/select.ts';
import {
  certificateToPem,
  issueCertificate,
  type RequestInfo,
  readRequest,
  verifyRequest,
} from '../../x509/index.ts';
import { about, judging, nameOf } from '../failure.ts';
import { readCertificateFile } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { readSmallFile } from '../io/input.ts';
import { warn } from '../io/print.ts';
import {
  allowPrehashOption,
  caOption,
  daysOption,
  examples,
  passphraseFileOption,
  pathLengthOption,
  requiredOutOption,
} from '../options.ts';

/** The attribute of PKCS #9, and Microsoft's older one. */
const EXTENSION_REQUESTS = ['1.2.840.113549.1.9.14', '1.3.6.1.4.1.311.2.1.14'];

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

function readRequestFile(path: string): Promise<RequestInfo> {
  return about(path, async () => {
    const request = readRequest(await readSmallFile(path, 'a request'));
    const { attributeTypes } = decodeRequest(readOne(request.der, 'The request', 'request'));
    if (attributeTypes.some((type) => EXTENSION_REQUESTS.includes(type))) {
      warn(`The extensions that ${nameOf(path)} asks for, such as alternative names, are ignored.`);
    }
    return request;
  });
}
