/** Errors in words for someone who is no programmer. */

import { PicnicError, type PicnicErrorCode } from 'picnic-pq';
import { plainName } from './names.ts';
import { escapeControls, formatTime } from './text.ts';

const REASONS: Partial<Record<PicnicErrorCode, string>> = {
  ERR_WRONG_PASSPHRASE: 'That passphrase is wrong.',
  ERR_KEY_EXISTS: 'You have this key already.',
  ERR_KEY_LOCKED: 'The key was locked. Try again to unlock it.',
  ERR_KEY_NOT_FOUND: 'The key has been deleted.',
  ERR_VAULT_UNAVAILABLE:
    'Keys cannot be reached just now, but none is lost. A script did not load, or the page lacks ' +
    'HTTPS or access to storage.',
  ERR_PREHASH_NOT_ALLOWED: 'It signs only a digest, which this page does not accept.',
};

const NAME_OR_TIME = /"((?:[^"\\]|\\.)*)"|\d{4}-\d\d-\d\dT[\d:.]+Z/g;

export function codeOf(error: unknown): PicnicErrorCode | undefined {
  return error instanceof PicnicError ? error.code : undefined;
}

export function reasonFor(error: unknown): string {
  if (error instanceof PicnicError) {
    return REASONS[error.code] ?? escapeControls(error.message.replace(NAME_OR_TIME, reword));
  }
  if (isUnreadableFile(error)) {
    return 'The file cannot be read. If it has changed or moved, choose it again.';
  }
  return escapeControls(error instanceof Error ? error.message : String(error));
}

function reword(match: string, quoted: string | undefined): string {
  if (quoted === undefined) {
    return formatTime(new Date(match));
  }
  return /^[\w.]+=/.test(quoted) ? `“${plainName(quoted)}”` : match;
}

/** Chromium and Firefox each report a file's failed stream as a `TypeError`, in their own words. */
function isUnreadableFile(error: unknown): boolean {
  return error instanceof DOMException
    ? ['NotReadableError', 'NotFoundError', 'AbortError'].includes(error.name)
    : error instanceof TypeError && /network error|input stream/i.test(error.message);
}
