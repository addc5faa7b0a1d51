/** The options that several commands share. */

import { InvalidArgumentError, Option } from 'commander';
import { parseTime } from './time.ts';

export function examples(...commandLines: string[]): string {
  return ['\nExamples:', ...commandLines.map((line) => `  picnic-pq ${line}`)].join('\n');
}

/** An option that may be given several times. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (may be repeated)`).argParser(
    (value: string, earlier: string[] = []) => [...earlier, value],
  );
}

function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
      throw new InvalidArgumentError(`Use a whole number, ${least} or more.`);
    }
    return Number(text);
  };
}

/** Node turns each byte that is not UTF-8 into the same character, so two contexts would be one. */
function parseContext(text: string): Uint8Array {
  if (text.includes('\ufffd')) {
    throw new InvalidArgumentError('Use text in UTF-8.');
  }
  return Buffer.from(text);
}

export const secretKeyOption = (): Option =>
  new Option('--key <file>', 'the secret key').makeOptionMandatory();

export const passphraseFileOption = (): Option =>
  new Option('--passphrase-file <file>', "read the key's passphrase from this file's first line");

export const subjectOption = (): Option =>
  new Option('--subject <name>', 'whose key it is, as in CN=Alice,O=Example').makeOptionMandatory();

export const outOption = (what: string): Option =>
  new Option('--out <file>', `where to write ${what}`).makeOptionMandatory();

export const caOption = (): Option => new Option('--ca', 'let it issue certificates');

export const pathLengthOption = (): Option =>
  new Option('--path-length <n>', 'with --ca: how many CAs may follow below it').argParser(
    wholeNumberFrom(0),
  );

export const daysOption = (): Option =>
  new Option('--days <n>', 'how long it is valid (default: 365, or 3650 with --ca)').argParser(
    wholeNumberFrom(1),
  );

export const trustOption = (): Option => repeatable('--trust <file>', 'root certificates to trust');

export const atOption = (): Option =>
  new Option(
    '--at <time>',
    'judge certificates at 2030-01-31 (UTC) or 2030-01-31T12:00:00+01:00 (default: now)',
  ).argParser(parseTime);

export const allowPrehashOption = (): Option =>
  new Option('--allow-prehash', "accept signatures over a bare digest, as Bouncy Castle's can be");

export const contextOption = (): Option =>
  new Option('--context <text>', 'with --raw: what the signature is for, 1 to 255 bytes').argParser(
    parseContext,
  );

export const jsonOption = (): Option =>
  new Option('--json', 'print the result, or the failure, as JSON');
