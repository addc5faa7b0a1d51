/** The options that several commands share. */

import { Option } from 'commander';
import {
  checkSecretFile,
  parseOutputName,
  parseText,
  parseTime,
  wholeNumberFrom,
} from './parsers.ts';
import { repeatable } from './repeated-options.ts';

export function examples(...commandLines: string[]): string {
  return ['\nExamples:', ...commandLines.map((line) => `  picnic-pq ${line}`)].join('\n');
}

export const secretKeyOption = (): Option =>
  new Option('--key <file>', 'the secret key').makeOptionMandatory();

export const passphraseFileOption = (
  description = "read the key's passphrase from this file's first line",
  flag = '--passphrase-file',
): Option =>
  new Option(`${flag} <file>`, description).argParser((path) =>
    checkSecretFile(path, flag, 'a passphrase'),
  );

export const subjectOption = (description: string): Option =>
  new Option('--subject <name>', description).argParser(parseText);

export const ownSubjectOption = (): Option =>
  subjectOption('whose key it is, as in CN=Alice,O=Example').makeOptionMandatory();

export const outOption = (description: string, placeholder = 'file'): Option =>
  new Option(`--out <${placeholder}>`, description).argParser(parseOutputName);

export const requiredOutOption = (what: string): Option =>
  outOption(`where to write ${what}`).makeOptionMandatory();

export const daysOption = (
  description = 'how long it is valid (default: 365, or 3650 with --ca)',
): Option => new Option('--days <n>', description).argParser(wholeNumberFrom(1));

export const hoursOption = (): Option =>
  new Option('--hours <n>', 'the same in hours').argParser(wholeNumberFrom(1)).conflicts('days');

export const caCertOption = (): Option =>
  new Option('--ca-cert <file>', "the issuer's certificate").makeOptionMandatory();

export const caKeyOption = (): Option => new Option('--ca-key <file>', "the issuer's secret key");

export const ledgerOption = (): Option =>
  new Option(
    '--ledger <file>',
    "the issuer's ledger (default: NAME.ledger beside NAME.key)",
  ).argParser(parseOutputName);

export const serialOption = (): Option =>
  new Option('--serial <hex>', "the certificate's serial number, in place of its file");

export const trustOption = (): Option => repeatable('--trust <file>', 'root certificates to trust');

export const chainOption = (): Option =>
  repeatable('--chain <file>', 'certificates that may complete a chain, and are not trusted');

export const crlOption = (): Option =>
  repeatable('--crl <file>', 'check revocation, with a current CRL from each issuer');

export const allowClassicalOption = (): Option =>
  new Option('--allow-classical', 'accept certificates that RSA, ECDSA or Ed25519 signed');

export const atOption = (): Option =>
  new Option(
    '--at <time>',
    'judge certificates at 2030-01-31 (UTC) or 2030-01-31T12:00:00+01:00 (default: now)',
  ).argParser(parseTime);

export const allowPrehashOption = (): Option =>
  new Option('--allow-prehash', "accept signatures over a bare digest, as Bouncy Castle's can be");

export const contextOption = (): Option =>
  new Option('--context <text>', 'with --raw: what the signature is for, 1 to 255 bytes').argParser(
    (text) => Buffer.from(parseText(text)),
  );

export const jsonOption = (): Option =>
  new Option('--json', 'print the result, or the failure, as JSON');
