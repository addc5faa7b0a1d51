/** What documents and the pool's batches share: a source that is read by one call, and whole. */

import { invalidArgument, type PicnicError } from '../errors.ts';

export interface Step {
  readonly done?: boolean | undefined;
  readonly value?: unknown;
}

export interface SourceReader {
  read(): Promise<Step>;
  close(): unknown;
}

export const ignore = (): void => {};

/** Sources go by shape, since one may come from another realm. */
export function hasMethod(value: unknown, name: PropertyKey): boolean {
  return typeof Object(value)[name] === 'function';
}

/** Not awaited: a stalled source may never answer, and the call's own outcome is the one to report. */
export function closeLater(close: () => unknown): void {
  Promise.resolve().then(close).catch(ignore);
}

export function usedSource(): PicnicError {
  return invalidArgument(
    'The source has been read from already, is closed, or has another reader. Open it again.',
  );
}
