/** Time-stamping a signature, for `timestamp` and `sign --tsa`. */

import { Option } from 'commander';
import { addTimestamp } from '../../document/index.ts';
import { toExchange } from '../../document/timestamp-client.ts';
import { equalBytes } from '../../formats/bytes.ts';
import { about, usage } from '../failure.ts';
import { openToRewrite } from './rewrite.ts';
import { signerInfosOf } from './signatures.ts';

export const tsaOption = (): Option =>
  new Option('--tsa <url>', 'get a time-stamp from this RFC 3161 authority').argParser(parseUrl);

/** Checked before anything is signed. The message leaves it out, as it may hold a password. */
function parseUrl(text: string): string {
  try {
    toExchange(text);
    return text;
  } catch {
    throw usage('--tsa takes an http or https URL, without a user name or password.');
  }
}

/** Returns how many of the file's signers got a stamp. With none, the file is left alone. */
export async function stampFile(path: string, authority: string): Promise<number> {
  const file = await openToRewrite(path, ['signature']);
  const stamped = await about(path, () => addTimestamp(file.bytes, authority));
  const before = signerInfosOf(file.bytes);
  const changed = signerInfosOf(stamped).filter(
    ({ encoded }) => !before.some((earlier) => equalBytes(earlier.encoded, encoded)),
  );
  if (changed.length > 0) {
    file.replace(stamped);
  }
  return changed.length;
}
