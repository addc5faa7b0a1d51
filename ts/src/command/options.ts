/** The options that several commands share. */

import { statSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { identify } from '../keys/index.ts';
import { trying } from './failure.ts';
import { repeatable } from './repeats.ts';
import { parseTime } from './time.ts';

export function examples(...commandLines: string[]): string {
  return ['\nExamples:', ...commandLines.map((line) => `  picnic-pq ${line}`)].join('\n');
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
      throw new InvalidArgumentError(`Use a whole number, ${least} or more.`);
    }
    return Number(text);
  };
}

/** Node turns each byte that is not UTF-8 into the same character, so two texts would be one. */
export function parseText(text: string): string {
  if (text.includes('\ufffd')) {
    throw new InvalidArgumentError('Use text in UTF-8.');
  }
  return text;
}

/** Whoever lists the folder would see a key that had become a file's name. */
export function parseOutputName(text: string): string {
  if (identify(Buffer.from(text)).includes('secret key')) {
    throw new InvalidArgumentError('Use a file name.');
  }
  return parseText(text);
}

/** The message leaves out the name, because what names no file may be the secret itself. */
export function checkSecretFile(path: string, flag: string, secret: string): string {
  if (path !== '-') {
    trying(`read ${flag}, which takes a file name and not ${secret}`, () => statSync(path));
  }
  return path;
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
