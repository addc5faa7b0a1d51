import { invalidArgument } from '../errors.ts';
import { ascii, join, toBytes } from './bytes.ts';

export const CONTEXT_LABEL = 'picnic-pq ctx';
const MAX_CONTEXT_BYTES = 255;

export function toContext(context: unknown): Uint8Array | undefined {
  if (context === undefined) {
    return undefined;
  }
  const bytes = toBytes(context, 'context');
  if (bytes.length === 0 || bytes.length > MAX_CONTEXT_BYTES) {
    throw invalidArgument(
      `context must be 1 to ${MAX_CONTEXT_BYTES} bytes long, not ${bytes.length}.`,
    );
  }
  return bytes;
}

/** What is signed in front of the message: `CONTEXT_LABEL || length || context`, or nothing. */
export function contextPrefix(context: Uint8Array | undefined): Uint8Array {
  return context
    ? join([ascii(CONTEXT_LABEL), Uint8Array.of(context.length), context])
    : new Uint8Array();
}
