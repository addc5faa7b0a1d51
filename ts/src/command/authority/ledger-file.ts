/** The file in which a CA's ledger is kept. */

import {
  type BigIntStats,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_LEDGER_BYTES } from '../../formats/x509/ledger.ts';
import { readLedger } from '../../x509/index.ts';
import { Failure, toFailure, trying, usage } from '../failure.ts';
import { checkFolderOf, isNameTaken } from '../files/output.ts';
import { checkRewritable } from '../files/rewrite.ts';
import { statInput } from '../io/input.ts';

export interface LedgerFlags {
  caKey?: string;
  ledger?: string;
}

interface LedgerFile {
  readonly bytes: Uint8Array;
  readonly stats: BigIntStats;
}

export function ledgerPathOf({ caKey, ledger }: LedgerFlags): string {
  const path = ledger ?? (caKey === undefined ? undefined : pathBeside(caKey));
  if (path === undefined) {
    throw usage(
      "Name the CA's ledger with --ledger, or give the key's file as --ca-key, which has the ledger beside it.",
    );
  }
  if (path === '' || path === '-') {
    throw usage('--ledger needs the name of a file, as the ledger is read and written there.');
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

/**
 * Before a ledger is started. A second one would know nothing of the first one's revocations, and
 * a copied key or a mistyped name is all that it takes. `neighbours` are the CA's other files.
 */
export function refuseSecondLedger(path: string, ca: string, neighbours: string[]): void {
  const folders = new Set([path, ...neighbours].map((each) => dirname(each)));
  const first = [...folders].flatMap(ledgersIn).find((each) => isLedgerOf(ca, each));
  // Another command may have just started this very one.
  if (first !== undefined && !isNameTaken(path)) {
    throw new Failure(
      'ENOENT',
      `There is no ${path}, but this key has the ledger ${first}. Name it with --ledger, or move it.`,
    );
  }
}

function ledgersIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.ledger'));
    return names.map((name) => join(folder, name));
  } catch {
    // Such as the folder of a mounted secret, which this user may not list.
    return [];
  }
}

function isLedgerOf(ca: string, path: string): boolean {
  try {
    return readLedger(readLedgerFile(path)?.bytes ?? '').fingerprint === ca;
  } catch {
    return false;
  }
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
  return trying(`read ${path}`, () => ({ bytes: readFileSync(path), stats }));
}
