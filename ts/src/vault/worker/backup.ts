/**
 * A backup is two PEM blocks: the record, which keeps the key's purpose, and the key as encrypted
 * PKCS#8, which the command and other tools read.
 */

import type { FreshBytes } from '../../arguments/bytes.ts';
import { isErrorNamed, PicnicError } from '../../errors.ts';
import { toPem } from '../../formats/files/pem.ts';
import { itemsIn } from '../../formats/files/read-items.ts';
import type { Passphrase } from '../../formats/keys/passphrase.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { exportSecretKey } from '../../keys/index.ts';
import { type KeyRecord, toRecord } from './record.ts';

const LABEL = 'PICNIC VAULT RECORD';

export async function writeBackup(
  record: KeyRecord,
  secretKey: FreshBytes,
  passphrase: Passphrase,
): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(record));
  return toPem(LABEL, json) + (await exportSecretKey(secretKey, 'pem', { passphrase }));
}

/** Undefined if the input is no backup. */
export function readBackup(input: string | Uint8Array): KeyRecord | undefined {
  const [block, ...others] = itemsIn(input, 'The key').filter(({ label }) => label === LABEL);
  if (!block || block.form === 'json') {
    return undefined;
  }
  if (others.length > 0) {
    throw invalidFormat(`The file holds ${others.length + 1} backups. Import one at a time.`);
  }
  try {
    return toRecord(JSON.parse(new TextDecoder().decode(block.decode())));
  } catch (error) {
    if (!(error instanceof PicnicError || isErrorNamed(error, 'SyntaxError'))) {
      throw error;
    }
    throw invalidFormat(
      "The backup's record is damaged, or from a later version. Its ENCRYPTED PRIVATE KEY block " +
        'can still be imported alone, with a purpose.',
    );
  }
}
