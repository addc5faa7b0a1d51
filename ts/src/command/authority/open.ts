/** The library's authority, over the files that a command names. */

import type { Option } from 'commander';
import { decodeText, equalBytes } from '../../formats/bytes.ts';
import { fingerprint, getPublicKey } from '../../index.ts';
import type { Kind } from '../../keys/index.ts';
import {
  type Authority,
  type CertificateInfo,
  type LedgerStore,
  openAuthority,
  readCertificates,
} from '../../x509/index.ts';
import {
  caCertOption,
  caKeyOption,
  ledgerOption,
  passphraseFileOption,
} from '../arguments/options.ts';
import { blamed, hasCode } from '../failure.ts';
import { readCertificateFile } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { isNameTaken } from '../files/output.ts';
import { rewriteFile, untilUndisturbed } from '../io/compare-and-swap.ts';
import {
  checkLedgerIsWritable,
  ledgerPathOf,
  readLedgerFile,
  refuseSecondLedger,
} from './ledger-file.ts';

export interface AuthorityFlags {
  caCert: string;
  caKey: string;
  passphraseFile?: string;
  ledger?: string;
}

export interface OpenAuthority {
  readonly ledgerPath: string;
  readonly isNewLedger: boolean;
  /** Those of `--ca-cert` that are for the key. */
  readonly certificates: CertificateInfo[];
  /**
   * Stores all that `work` does in one step, or nothing. If another command stores first, `work`
   * runs again on the new ledger.
   */
  record<Result>(work: (authority: Authority) => Promise<Result>): Promise<Result>;
}

export function authorityOptions(): Option[] {
  return [
    caCertOption(),
    caKeyOption("the CA's secret key").makeOptionMandatory(),
    passphraseFileOption(),
    ledgerOption(),
  ];
}

/** `alsoUsed` are other kinds that the command reads from the file of `--ca-cert`. */
export async function withAuthority<Result>(
  flags: AuthorityFlags,
  use: (authority: OpenAuthority) => Promise<Result>,
  alsoUsed: Kind[] = [],
): Promise<Result> {
  const { caCert, caKey, passphraseFile } = flags;
  const ledgerPath = ledgerPathOf(flags);
  checkLedgerIsWritable(ledgerPath, flags);
  const certificate = await readCertificateFile(caCert, alsoUsed);

  return withSecretKey(caKey, passphraseFile, (secretKey) => {
    const open = (store: LedgerStore) =>
      openAuthority({ certificate, secretKey, store }).catch((error) => {
        const isLedgersFault = hasCode(error, 'ERR_INVALID_FORMAT', 'ERR_WRONG_LEDGER');
        throw blamed(error, isLedgersFault ? ledgerPath : caCert);
      });
    const ownKey = getPublicKey(secretKey);
    const isNewLedger = !isNameTaken(ledgerPath);
    if (isNewLedger) {
      refuseSecondLedger(ledgerPath, fingerprint(ownKey), [caKey, caCert]);
    }
    return use({
      ledgerPath,
      isNewLedger,
      certificates: readCertificates(certificate).filter(
        ({ publicKey }) => publicKey && equalBytes(publicKey, ownKey),
      ),
      record: (work) => untilUndisturbed(() => changeLedger(ledgerPath, open, work)),
    });
  });
}

async function changeLedger<Result>(
  path: string,
  open: (store: LedgerStore) => Promise<Authority>,
  work: (authority: Authority) => Promise<Result>,
): Promise<Result> {
  const earlier = readLedgerFile(path);
  let text = earlier && decodeText(earlier.bytes);
  const authority = await open({
    async update(change) {
      text = await change(text);
    },
  });
  const result = await work(authority).finally(() => authority.close());
  await rewriteFile(path, text as string, earlier?.stats);
  return result;
}
