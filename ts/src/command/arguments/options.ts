/** The options that several commands share. */

import { Option } from 'commander';
import { repeatable } from './option-values.ts';
import {
  checkSecretFile,
  parseOutputName,
  parseText,
  parseTime,
  wholeNumberFrom,
} from './parsers.ts';

export function underHeading(heading: string, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(heading));
}

export const signingKeyOptions = (): Option[] => [
  new Option('--key <file>', 'the secret key that signs').makeOptionMandatory(),
  passphraseFileOption(),
];

export const passphraseFileOption = (
  description = "read the secret key's passphrase from the first line of this file (default: ask on the terminal)",
  flag = '--passphrase-file',
): Option =>
  new Option(`${flag} <file>`, description).argParser((path) =>
    checkSecretFile(path, flag, 'a passphrase'),
  );

export const subjectOption = (description: string): Option =>
  new Option('--subject <name>', description).argParser(parseText);

export const ownSubjectOption = (): Option =>
  subjectOption(
    "the distinguished name of the key's owner, such as CN=Alice,O=Example",
  ).makeOptionMandatory();

export const outOption = (description: string, placeholder = 'file'): Option =>
  new Option(`--out <${placeholder}>`, description).argParser(parseOutputName);

export const requiredOutOption = (what: string): Option =>
  outOption(`where to write ${what}, or - for standard output`).makeOptionMandatory();

export const daysOption = (description: string): Option =>
  new Option('--days <n>', description).argParser(wholeNumberFrom(1));

export const hoursOption = (): Option =>
  new Option('--hours <n>', 'how many hours it is valid, in place of --days')
    .argParser(wholeNumberFrom(1))
    .conflicts('days');

export const caCertOption = (): Option =>
  new Option('--ca-cert <file>', "the CA's certificate").makeOptionMandatory();

export const caKeyOption = (description: string): Option =>
  new Option('--ca-key <file>', description);

export const ledgerOption = (): Option =>
  new Option(
    '--ledger <file>',
    'the file in which the CA records what it issues and revokes (default: ' +
      'NAME.ledger, beside the key NAME.key)',
  ).argParser(parseOutputName);

export const serialOption = (): Option =>
  new Option(
    '--serial <hex>',
    "the certificate's serial number, as cert list shows it, in place of its file",
  );

export const trustOption = (): Option =>
  repeatable('--trust <file>', "trust anchors: certificates that you trust, such as a root CA's");

export const chainOptions = (): Option[] =>
  underHeading('Checking the chain:', [
    repeatable(
      '--chain <file>',
      'intermediate certificates that may complete a chain; they are not trusted by themselves',
    ),
    repeatable(
      '--crl <file>',
      'certificate revocation lists (CRLs); with this option, every issuer in the ' +
        'chain must have a current one',
    ),
    new Option(
      '--at <time>',
      'verify as of this date or time, such as 2030-01-31 (00:00 UTC) or ' +
        '2030-01-31T12:00:00+01:00 (default: now)',
    ).argParser(parseTime),
    new Option(
      '--allow-classical',
      'accept a chain with a certificate that was signed with RSA, ECDSA or Ed25519, which a ' +
        'quantum computer could forge',
    ),
  ]);

export const allowPrehashOption = (): Option =>
  new Option(
    '--allow-prehash',
    'accept signatures that were made over a bare digest, as Bouncy Castle can make them',
  );

export const contextOption = (): Option =>
  new Option(
    '--context <text>',
    'with --raw: text of 1 to 255 bytes that says what the signature is for; the signer and ' +
      'the verifier must give the same (default: none)',
  ).argParser((text) => Buffer.from(parseText(text)));

export const jsonOption = (): Option =>
  new Option('--json', 'print the result, or the failure, as JSON');
