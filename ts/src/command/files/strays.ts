/** `--crl *.crl` gives the option one file, and the rest would be taken for documents. */

import { identify } from '../../formats/identify.ts';
import type { Kind } from '../../formats/kinds.ts';
import { usage } from '../failure.ts';
import { isPipeOrDevice, readSmallFile } from '../io/input.ts';

/** Refuses a document that follows an option's value, and is of the kind that the option takes. */
export async function refuseStrayValues(files: string[], kinds: Map<string, Kind>): Promise<void> {
  for (const [at, argument] of process.argv.entries()) {
    const [flag = '', joinedValue] = argument.split('=');
    const kind = kinds.get(flag);
    const next = process.argv[at + (joinedValue === undefined ? 2 : 1)] as string;
    if (kind && files.length > 1 && files.includes(next) && (await kindsIn(next)).includes(kind)) {
      throw usage(
        `${next} follows the value of ${flag}, and is a ${kind}. If it is meant for ${flag}, ` +
          'repeat that option for each file. If it is a document, name it before the options.',
      );
    }
  }
}

/** A file that cannot be read is reported in its turn. */
async function kindsIn(path: string): Promise<Kind[]> {
  const bytes = isPipeOrDevice(path)
    ? undefined
    : await readSmallFile(path, 'a certificate').catch(() => undefined);
  try {
    return bytes ? identify(bytes) : [];
  } finally {
    // It may be a key.
    bytes?.fill(0);
  }
}
