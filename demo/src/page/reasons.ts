/** Errors in words for someone who is no programmer. */

import { PicnicError, type PicnicErrorCode } from 'picnic-pq';
import { escapeControls } from './text.ts';

const REASONS: Partial<Record<PicnicErrorCode, string>> = {
  ERR_WRONG_PASSPHRASE: 'That passphrase is wrong.',
  ERR_KEY_EXISTS: 'You have this key already.',
  ERR_KEY_LOCKED: 'The key was locked. Sign again to unlock it.',
  ERR_KEY_NOT_FOUND: 'The key has been deleted.',
  ERR_VAULT_UNAVAILABLE: 'Keys cannot be kept here. The page needs HTTPS, and access to storage.',
  ERR_PREHASH_NOT_ALLOWED: 'It signs only a digest, which this page does not accept.',
};

export function reasonFor(error: unknown): string {
  if (error instanceof PicnicError) {
    return REASONS[error.code] ?? escapeControls(error.message);
  }
  if (isUnreadableFile(error)) {
    return 'The file cannot be read. If it has changed or moved, choose it again.';
  }
  return escapeControls(error instanceof Error ? error.message : String(error));
}

/** Chromium reports a file's failed stream as a network error. */
function isUnreadableFile(error: unknown): boolean {
  return error instanceof DOMException
    ? ['NotReadableError', 'NotFoundError', 'AbortError'].includes(error.name)
    : error instanceof TypeError && /network error/i.test(error.message);
}
