/** Keeps a key that was given in place of a file's name out of all that is printed. */

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { identify } from '../../keys/index.ts';

const HIDDEN = '<not shown>';

/**
 * Digits of base64, hex or decimal, with their separators. The shortest secret key takes 66, and a
 * SHA-256 hash, which often names a file, takes 64.
 */
const LONG_RUN_OF_DIGITS = /[\w+/:,"-]{65}/;
/** The first line of a PEM key holds all of its secret. */
const LINE_OF_PEM = /^(?![\da-f]+$)[\da-z+/]{64}$/i;
const LOGIN_IN_URL = /(?<=:\/\/)[^/@\s]*:[^/\s]*(?=@)/g;
const LINE_BREAK = /[\r\n]|\\[rn]/g;

/** Controls and U+FFFD, which a shell and Node leave of a binary key: over half of its bytes. */
const UNREADABLE = /[^ -~\xa0-\uffff]|\ufffd/g;
const MIN_UNREADABLE_IN_KEY = 8;

/** Long enough to be no word of a message. */
const FRAGMENT = /[\w+/]{16,}/g;
const LINE_OF_KEY = /^(?!--)[\w+/=-]{16,}$/;

let secrets: string[] = [];
let logins: string[] = [];

export function hideKeysAmong(args: string[]): void {
  const values = args.map((argument) => withoutExistingPath(argument.replace(/^--[a-z-]+=/, '')));
  const keys = values.filter(mightBeKey);
  // Without quotes, a key falls apart into arguments that each look like nothing.
  const lines = values.filter((value) => LINE_OF_KEY.test(value));
  const hasFallenApart = isKey(values.join('\n')) || isKey(lines.join(''));
  secrets = keys.length > 0 || hasFallenApart ? [...keys, ...lines] : [];
  logins = args.flatMap((argument) => argument.match(LOGIN_IN_URL) ?? []);
}

export function withoutSecrets(text: string): string {
  // A parser may quote just the part at which it stopped, in another letter case.
  const isPartOfSecret = (fragment: string) =>
    secrets.some((secret) => secret.toLowerCase().includes(fragment.toLowerCase()));
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
    .replace(LOGIN_IN_URL, (login) => (logins.includes(login) ? '***' : login))
    .replace(FRAGMENT, (fragment) => (isPartOfSecret(fragment) ? HIDDEN : fragment));
}

/** The same for a failure, of which the key is then the likely cause. */
export function explainedWithoutSecrets(message: string): string {
  const shown = withoutSecrets(message);
  return shown.includes(HIDDEN)
    ? `${shown} That argument looks like a key. Where a key belongs, give its file name.`
    : shown;
}

/** What follows the last file or folder that exists. A long path would otherwise pass for base64. */
function withoutExistingPath(value: string): string {
  let start = value;
  while (!existsSync(start) && dirname(start) !== start) {
    start = dirname(start);
  }
  return (value.startsWith(start) ? value.slice(start.length) : value).replace(/^[/\\]/, '');
}

/** It goes by length and not by format, so that a damaged or foreign key is hidden too. */
function mightBeKey(value: string): boolean {
  const joined = value.replace(LINE_BREAK, '');
  const unreadable = joined.match(UNREADABLE) ?? [];
  return (
    LONG_RUN_OF_DIGITS.test(joined) ||
    LINE_OF_PEM.test(joined) ||
    unreadable.length >= MIN_UNREADABLE_IN_KEY ||
    isKey(value)
  );
}

function isKey(text: string): boolean {
  return text.match(FRAGMENT) !== null && identify(text).some((kind) => kind.includes('key'));
}
