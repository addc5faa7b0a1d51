import type { Command } from 'commander';
import { decodeRequest } from '../../formats/request.ts';
import { readOne } from '../../formats/select.ts';
import { getPublicKey } from '../../index.ts';
import {
  type CertificateInfo,
  certificateToPem,
  issueCertificate,
  type RequestInfo,
  readCertificates,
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
  caCertOption,
  caKeyOption,
  examples,
  passphraseFileOption,
  requiredOutOption,
  subjectOption,
} from '../options.ts';
import { addTermOptions, type TermFlags, termsOf } from '../terms.ts';
import { warnIfOutlivesIssuer } from '../validity.ts';

/** The attribute of PKCS #9, and Microsoft's older one. */
const EXTENSION_REQUESTS = ['1.2.840.113549.1.9.14', '1.3.6.1.4.1.311.2.1.14'];

interface Options extends TermFlags {
  request: string;
  caCert: string;
  caKey: string;
  passphraseFile?: string;
  subject?: string;
  allowPrehash?: boolean;
  out: string;
}

export function addCertIssue(cert: Command): void {
  const command = cert
    .command('issue')
    .summary('issue a certificate for a request')
    .description(
      "Check a request's signature, and issue a certificate for its subject and key. " +
        'Any extensions that it asks for are ignored.',
    )
    .requiredOption('--request <file>', 'the request, for a Picnic, RSA or EC key')
    .addOption(caCertOption())
    .addOption(caKeyOption())
    .addOption(passphraseFileOption())
    .addOption(subjectOption("the name to certify, in place of the request's"));
  addTermOptions(command)
    .addOption(allowPrehashOption())
    .addOption(requiredOutOption('the certificate'))
    .addHelpText(
      'after',
      examples(
        'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
        'cert issue --request web.csr --ca-cert root.crt --ca-key root.key --out web.crt ' +
          '--dns example.com --usage serverAuth',
      ),
    )
    .action(issue);
}

async function issue(options: Options): Promise<void> {
  const { request: path, caCert, caKey, passphraseFile, subject, allowPrehash, out } = options;
  const output = prepareOutput(out, [path, caCert, caKey, passphraseFile]);
  const issuer = await readCertificateFile(caCert);
  const { der } = await readRequestFile(path);
  // Issuing checks it too, but could not tell us whether the request or the issuer is at fault.
  await judging(path, () => verifyRequest(der, { allowPrehash }));

  await withSecretKey(caKey, passphraseFile, async (secretKey) => {
    const terms = { ...termsOf(options), subject, allowPrehash };
    const issued = await about(caCert, () =>
      issueCertificate(der, { ...terms, issuer, secretKey }),
    );
    const [certificate] = readCertificates(issued) as [CertificateInfo];
    await output.write(certificateToPem(issued), `the certificate of ${certificate.subject}`);
    warnIfOutlivesIssuer(certificate, readCertificates(issuer), getPublicKey(secretKey));
  });
}

function readRequestFile(path: string): Promise<RequestInfo> {
  return about(path, async () => {
    const request = readRequest(await readSmallFile(path, 'a request'));
    const { attributeTypes } = decodeRequest(readOne(request.der, 'The request', 'request'));
    if (attributeTypes.some((type) => EXTENSION_REQUESTS.includes(type))) {
      warn(
        `The extensions that ${nameOf(path)} asks for, such as alternative names, are ignored. ` +
          'Only --dns, --ip, --email and --usage set them.',
      );
    }
    return request;
  });
}
