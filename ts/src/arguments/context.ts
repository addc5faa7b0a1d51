import { invalidArgument } from '../errors.ts';
import { ascii, toBytes } from './bytes.ts';

const LABEL = 'picnic-pq ctx';
const MAX_CONTEXT_BYTES = 255;

/** What is signed in front of the message: `LABEL || length || context`, or nothing. */
export function contextPrefix(context: unknown): Uint8Array {
  if (context === undefined) {
    return new Uint8Array();
  }
  const bytes = toBytes(context, 'context');
  if (bytes.length === 0 || bytes.length > MAX_CONTEXT_BYTES) {
    throw invalidArgument(
      `context must be 1 to ${MAX_CONTEXT_BYTES} bytes long, not ${bytes.length}.`,
    );
  }
  const prefix = new Uint8Array(LABEL.length + 1 + bytes.length);
  prefix.set(ascii(LABEL));
  prefix[LABEL.length] = bytes.length;
  prefix.set(bytes, LABEL.length + 1);
  return prefix;
}
