/**
 * A backup is two PEM blocks: the record, which keeps the key's purpose, and the key as encrypted
 * PKCS#8, which the command and other tools read.
 */

import type { FreshBytes } from '../../arguments/bytes.ts';
import { kindOf } from '../../arguments/key.ts';
import { invalidFormat } from '../../formats/failures.ts';
import type { Passphrase } from '../../formats/passphrase.ts';
import { readOne, textOrBinary, toPem } from '../../formats/pem.ts';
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
  const isRawKey = typeof input !== 'string' && kindOf(input) !== undefined;
  const text = isRawKey ? input : textOrBinary(input, 'The key');
  if (typeof text !== 'string' || !text.includes(LABEL)) {
    return undefined;
  }
  try {
    const { der } = readOne(text, 'The backup', [LABEL]);
    return toRecord(JSON.parse(new TextDecoder().decode(der)));
  } catch {
    throw invalidFormat(
      "The backup's record is damaged, or from a later version. Its ENCRYPTED PRIVATE KEY block " +
        'can still be imported alone, with a purpose.',
    );
  }
}
