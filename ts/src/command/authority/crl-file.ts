/** What `cert revoke` and `cert release` share: a change is recorded, and a new CRL shows it. */

import { Option } from 'commander';
import { selectOne } from '../../formats/files/select-items.ts';
import type { Kind } from '../../keys/index.ts';
import { type Authority, crlToPem, type MergeResult, readCrl } from '../../x509/index.ts';
import { daysOption } from '../arguments/options.ts';
import { parseOutputName } from '../arguments/parsers.ts';
import { about, adding, Failure, usage } from '../failure.ts';
import type { Fields } from '../fields.ts';
import { checkFolderOf, isNameTaken } from '../files/output.ts';
import { checkRewritable, openToRewrite } from '../files/rewrite.ts';
import { rewriteFile, untilUndisturbed } from '../io/compare-and-swap.ts';
import { warn } from '../terminal/print.ts';
import { type AuthorityFlags, type OpenAuthority, withAuthority } from './open.ts';

export interface CrlFlags extends AuthorityFlags {
  crl: string;
  days?: number;
  new?: boolean;
}

interface Published<Change> {
  readonly change: Change;
  /** Whether the file held no CRL before. */
  readonly isNewFile: boolean;
  readonly fields: Fields;
}

interface CrlFile {
  /** Undefined if it is empty, or not there. */
  readonly bytes?: Uint8Array;
  replace(der: Uint8Array): Promise<void>;
}

export function crlFileOptions(): Option[] {
  return [
    new Option(
      '--crl <file>',
      "the file of the CA's CRL, which is read if it exists, and then replaced by the next CRL",
    )
      .argParser(parseOutputName)
      .makeOptionMandatory(),
    daysOption(
      'how many days the new CRL stays current (default: as many as the last one, or else 30)',
    ),
  ];
}

export async function recordAndWriteCrl<Change>(
  flags: CrlFlags,
  makeChange: (authority: Authority) => Promise<Change>,
): Promise<Published<Change>> {
  // Before anyone types a passphrase.
  await untilUndisturbed(() => openCrlFile(flags.crl));
  const alsoUsed: Kind[] = flags.caCert === flags.crl ? ['revocation list'] : [];
  return withAuthority(flags, (open) => changeAndWrite(open, flags, makeChange), alsoUsed);
}

/**
 * The file is read before the ledger, and replaced only if it is still that version. So a CRL never
 * takes the place of a later one: whoever loses that race just makes the next.
 */
function changeAndWrite<Change>(
  { record, ledgerPath, isNewLedger }: OpenAuthority,
  { crl: path, caCert, days, new: isFirst }: CrlFlags,
  makeChange: (authority: Authority) => Promise<Change>,
): Promise<Published<Change>> {
  let recorded: { change: Change } | undefined;
  return untilUndisturbed(async () => {
    const file = await openCrlFile(path);
    const { bytes } = file;
    const { merged, change, crl } = await record(async (authority) => ({
      merged: bytes && (await about(path, () => authority.merge(bytes))),
      change: recorded ? recorded.change : await makeChange(authority),
      crl: await about(caCert, () => authority.crl({ days, isFirst: isFirst && !recorded })),
    })).catch((error) => {
      throw explainUnknownHistory(error, path, ledgerPath);
    });
    recorded = { change };
    warnIfBehind(merged, path, ledgerPath);
    await file
      .replace(crl)
      .catch(adding('The ledger has the change, and the next CRL will show it.'));
    if (!bytes && !isFirst) {
      warn(
        `${path} held no CRL, so this one is made from ${ledgerPath} alone. If the name is mistyped, ` +
          'or the ledger is an old copy, run this again with the latest CRL as --crl.',
      );
    }
    const { number, nextUpdate, revoked } = readCrl(crl);
    const newLedger = isNewLedger ? ledgerPath : undefined;
    const fields = { number: String(number), entries: revoked.length, nextUpdate, newLedger };
    return { change, isNewFile: !bytes, fields };
  });
}

async function openCrlFile(path: string): Promise<CrlFile> {
  if (path === '' || path === '-') {
    throw usage('--crl needs the name of a file, as the CRL is read and written there.');
  }
  const stats = isNameTaken(path) ? checkRewritable(path) : undefined;
  if (stats && stats.size > 0) {
    const file = await openToRewrite(path, ['revocation list']);
    // A merge would also take a certificate or a ledger.
    await about(path, () => selectOne(file.bytes, 'It', ['revocation list']));
    return file;
  }
  checkFolderOf(path);
  return { replace: (der) => rewriteFile(path, crlToPem(der), stats) };
}

function explainUnknownHistory(error: unknown, path: string, ledgerPath: string): unknown {
  return error instanceof Failure && error.code === 'ERR_UNKNOWN_HISTORY'
    ? new Failure(
        error.code,
        `There is no CRL in ${path}, and ${ledgerPath} knows of none, so a new one could lack ` +
          "revocations. Give the CA's last CRL as --crl. If it has never made one, use cert revoke --new.",
      )
    : error;
}

function warnIfBehind(merged: MergeResult | undefined, path: string, ledgerPath: string): void {
  if (merged?.wasBehind) {
    warn(
      `${path} was ahead of ${ledgerPath}, which is new or an old copy. The ledger now has ` +
        `the CRL's number, its revocations (${merged.revocations} new) and its lifted holds (${merged.releases}). ` +
        'To add any certificates that it lacks, use cert merge.',
    );
  }
}
