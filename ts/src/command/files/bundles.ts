import { identify, type Kind } from '../../keys/index.ts';
import { nameOf } from '../failure.ts';
import { warn } from '../io/print.ts';

/** A secret key is often kept with its certificate, and nobody expects it to count there. */
export function warnOfUnusedItems(path: string, bundle: Uint8Array, used: Kind[]): void {
  const kinds = [...new Set(identify(bundle))];
  if (!kinds.some((kind) => used.includes(kind))) {
    return;
  }
  for (const kind of kinds.filter((each) => !used.includes(each))) {
    if (!kind.endsWith('secret key')) {
      warn(
        `The ${kind} in ${nameOf(path)} is ignored: only ${used.join('s and ')}s are read there.`,
      );
    }
  }
}
