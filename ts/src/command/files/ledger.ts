/** The file in which a CA's ledger is kept. */

import { type BigIntStats, existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { MAX_LEDGER_BYTES } from '../../formats/ledger.ts';
import { cannot, Failure, toFailure, usage } from '../failure.ts';
import { statInput } from '../io/input.ts';
import { checkFolderOf, isNameTaken } from './output.ts';
import { checkRewritable } from './rewrite.ts';

export interface LedgerFlags {
  caKey?: string;
  ledger?: string;
}

export interface LedgerFile {
  readonly bytes: Uint8Array;
  readonly stats: BigIntStats;
}

export function ledgerPathOf({ caKey, ledger }: LedgerFlags): string {
  const usual = caKey === undefined ? undefined : pathBeside(caKey);
  const path = ledger ?? usual;
  if (path === undefined) {
    throw usage(
      "Name the CA's ledger with --ledger, since no file of its key shows where that is.",
    );
  }
  if (path === '' || path === '-') {
    throw usage('--ledger needs the name of a file, as the ledger is read and written there.');
  }
  // A second ledger would know nothing of the first one's certificates.
  if (usual !== undefined && !isNameTaken(path) && isNameTaken(usual)) {
    throw new Failure(
      'ENOENT',
      `There is no ${path}, and this key has the ledger ${usual}. Leave out --ledger, or move it there.`,
    );
  }
  return path;
}

/** Undefined for a key from a pipe. A link is followed, so that all names of a key share one ledger. */
function pathBeside(key: string): string | undefined {
  if (key === '-' || !statInput(key).isFile()) {
    return undefined;
  }
  const file = lstatSync(key).isSymbolicLink() ? realpathSync(key) : key;
  return `${file.replace(/\.key$/i, '')}.ledger`;
}

export function checkLedgerIsWritable(path: string, { ledger }: LedgerFlags): void {
  try {
    checkFolderOf(existsSync(path) ? realpathSync(path) : path);
  } catch (error) {
    const { code, message } = toFailure(error);
    const cure = ledger === undefined ? ' To keep the ledger elsewhere, use --ledger.' : '';
    throw new Failure(code, message + cure);
  }
}

/** Undefined if there is none yet. A ledger is only ever replaced whole, so no writer disturbs this. */
export function readLedgerFile(path: string): LedgerFile | undefined {
  if (!isNameTaken(path)) {
    return undefined;
  }
  const stats = checkRewritable(path);
  if (stats.size > MAX_LEDGER_BYTES) {
    const limit = `${MAX_LEDGER_BYTES / 2 ** 20} MiB`;
    throw new Failure('ERR_INVALID_FORMAT', `${path} is over ${limit}, too large to be a ledger.`);
  }
  try {
    return { bytes: readFileSync(path), stats };
  } catch (error) {
    throw cannot(`read ${path}`, error);
  }
}
