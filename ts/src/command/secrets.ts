/** Keeps a key that was given in place of a file's name out of all that is printed. */

import { existsSync } from 'node:fs';
import { mightSpellKey } from './files/key-spellings.ts';

const HIDDEN = '<not shown>';

/** Controls and U+FFFD, which a shell and Node leave of a binary key: over half of its bytes. */
const UNREADABLE = /[^ -~\xa0-\uffff]|\ufffd/g;
const MIN_UNREADABLE_IN_KEY = 8;

/** Long enough to be no word of a message. */
const FRAGMENT = /[\w+/]{16,}/g;
const LINE_OF_KEY = /^[\w+/=-]{16,}$/;

const MAX_FOLDERS = 32;

let secrets: string[] = [];

export function hideKeysAmong(args: string[]): void {
  const values = args
    .map((argument) => argument.replace(/^--[a-z-]+=/, ''))
    .filter((value) => !existsSync(value));
  const keys = values.filter(mightBeKeyArgument);
  // Without quotes, a key falls apart into arguments that each look like nothing.
  const lines = values.filter((value) => LINE_OF_KEY.test(value) && !value.startsWith('--'));
  secrets = mightBeKeyArgument(values.join('\n')) || keys.length > 0 ? [...keys, ...lines] : [];
}

export function withoutSecrets(text: string): string {
  // A parser may quote just the part at which it stopped, in another letter case.
  const isPartOfSecret = (fragment: string) =>
    secrets.some((secret) => secret.toLowerCase().includes(fragment.toLowerCase()));
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
    .replace(FRAGMENT, (fragment) => (isPartOfSecret(fragment) ? HIDDEN : fragment));
}

/** The same for a failure, of which the key is then the likely cause. */
export function explainedWithoutSecrets(message: string): string {
  const shown = withoutSecrets(message);
  return shown.includes(HIDDEN)
    ? `${shown} That argument looks like a key. Where a key belongs, give its file name.`
    : shown;
}

function mightBeKeyArgument(value: string): boolean {
  const unreadable = value.replaceAll('\n', '').match(UNREADABLE) ?? [];
  // A folder may stand before it, and a / is also a digit of base64.
  const afterFolders = Array.from(value.matchAll(/\//g), ({ index }) => value.slice(index + 1));
  return (
    unreadable.length >= MIN_UNREADABLE_IN_KEY ||
    [value, ...afterFolders.slice(0, MAX_FOLDERS)].some(mightSpellKey)
  );
}
