import { Option } from 'commander';
import { parseRequest } from '../../formats/x509/csr.ts';
import { type RequestInfo, readRequest, verifyRequest } from '../../x509/index.ts';
import {
  type CertificateFlags,
  certificateOptions,
  termsOf,
} from '../arguments/certificate-options.ts';
import { allowPrehashOption, requiredOutOption, subjectOption } from '../arguments/options.ts';
import { recordAndWriteCertificate } from '../authority/issuing.ts';
import { type AuthorityFlags, authorityOptions, withAuthority } from '../authority/open.ts';
import { about, blamed, hasCode, NOT_VALID, nameOf } from '../failure.ts';
import { prepareOutput } from '../files/output.ts';
import { CERTIFICATE } from '../files/output-kinds.ts';
import { readSmallFile } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';
import { warn } from '../terminal/print.ts';

/** The attribute of PKCS #9, and Microsoft's older one. */
const EXTENSION_REQUESTS = ['1.2.840.113549.1.9.14', '1.3.6.1.4.1.311.2.1.14'];

interface Options extends CertificateFlags, AuthorityFlags {
  request: string;
  subject?: string;
  allowPrehash?: boolean;
  out: string;
}

export const certIssueCommand: Subcommand = {
  name: 'issue',
  summary: 'issue a certificate for a CSR',
  description:
    'Check the signature of a certificate signing request (CSR), issue a certificate for its ' +
    "subject and key, and record it in the CA's ledger. Extensions that the CSR asks for are ignored.",
  options: [
    new Option('--request <file>', 'the CSR, for a Picnic, RSA or EC key').makeOptionMandatory(),
    ...authorityOptions(),
    subjectOption("the distinguished name to certify (default: the CSR's)"),
    allowPrehashOption(),
    requiredOutOption('the certificate'),
    ...certificateOptions("365, or 3650 with --ca, but never past the CA's own expiry"),
  ],
  examples: [
    'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
    'cert issue --request web.csr --ca-cert root.crt --ca-key root.key --out web.crt ' +
      '--dns example.com --usage serverAuth',
  ],
  run: issue,
};

async function issue(options: Options, inputs: string[]): Promise<void> {
  const { request: path, caCert, subject, allowPrehash, out } = options;
  const output = prepareOutput(out, CERTIFICATE, inputs);
  const { der } = await readCsrFile(path);
  // Issuing checks it too, but could not tell us whether the CSR or the issuer is at fault.
  await about(path, () => verifyRequest(der, { allowPrehash }), NOT_VALID);

  const terms = { ...termsOf(options), subject, allowPrehash };
  const blame = (error: unknown): never => {
    throw blamed(error, hasCode(error, 'ERR_CERTIFICATE_REVOKED') ? path : caCert);
  };
  await withAuthority(options, (open) =>
    recordAndWriteCertificate(open, output, (authority) =>
      authority.issue(der, terms).catch(blame),
    ),
  );
}

function readCsrFile(path: string): Promise<RequestInfo> {
  return about(path, async () => {
    const csr = readRequest(await readSmallFile(path, 'a CSR'));
    const { attributeTypes } = parseRequest(csr.der);
    if (attributeTypes.some((type) => EXTENSION_REQUESTS.includes(type))) {
      warn(
        `The extensions that ${nameOf(path)} asks for, such as alternative names, are ignored. ` +
          'Only --dns, --ip, --email, --uri and --usage set them.',
      );
    }
    return csr;
  });
}
