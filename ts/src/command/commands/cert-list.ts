import { fingerprint } from '../../index.ts';
import { type LedgerEntry, readCertificates, readLedger } from '../../x509/index.ts';
import { caCertOption, caKeyOption, jsonOption, ledgerOption } from '../arguments/options.ts';
import { type LedgerFlags, ledgerPathOf, readLedgerFile } from '../authority/ledger-file.ts';
import { about, Failure, nameOf } from '../failure.ts';
import { toText } from '../fields.ts';
import { readCertificateFile } from '../files/certificates.ts';
import type { Subcommand } from '../subcommand.ts';
import { print, printJson } from '../terminal/print.ts';

const STATUS_WIDTH = 'not yet valid'.length;

interface Options extends LedgerFlags {
  caCert: string;
  json?: boolean;
}

export const certListCommand: Subcommand = {
  name: 'list',
  summary: 'list what a CA has issued and revoked',
  description:
    "List the certificates in a CA's ledger, each with its status. Give --ca-key or --ledger.",
  options: [
    caCertOption(),
    caKeyOption("the CA's secret key, which is not opened: the ledger is looked for beside it"),
    ledgerOption(),
    jsonOption(),
  ],
  examples: ['cert list --ca-cert root.crt --ca-key root.key'],
  run: list,
};

async function list(options: Options): Promise<void> {
  const { caCert, json } = options;
  const issuers = readCertificates(await readCertificateFile(caCert));
  const path = ledgerPathOf(options);
  const file = readLedgerFile(path);
  if (!file) {
    throw new Failure(
      'ENOENT',
      `There is no ledger ${path}. It is made when the CA next issues or revokes a certificate.`,
    );
  }
  const ledger = await about(path, () => readLedger(file.bytes));
  if (
    !issuers.some(({ publicKey }) => publicKey && fingerprint(publicKey) === ledger.fingerprint)
  ) {
    throw new Failure('ERR_WRONG_LEDGER', `${path} is not the ledger of ${nameOf(caCert)}.`);
  }

  const { certificates, crlNumber } = ledger;
  const now = new Date();
  if (json) {
    await printJson({
      // JSON has no number that large.
      crlNumber: typeof crlNumber === 'bigint' ? String(crlNumber) : crlNumber,
      certificates: certificates.map((entry) => ({ ...entry, status: statusOf(entry, now) })),
    });
  } else {
    const lastCrl = crlNumber === undefined ? 'no CRL yet' : `last CRL number ${crlNumber}`;
    await print(
      `${path}: ${certificates.length} recorded, ${lastCrl}`,
      certificates.map((entry) => lineOf(entry, now)),
    );
  }
}

function statusOf({ revocation, notBefore, notAfter }: LedgerEntry, now: Date): string {
  if (revocation) {
    return revocation.reason === 'certificateHold' ? 'on hold' : 'revoked';
  }
  if (!notBefore || !notAfter) {
    return 'released';
  }
  if (now < notBefore) {
    return 'not yet valid';
  }
  return now > notAfter ? 'expired' : 'valid';
}

/** The subject comes last, so that no name can pass for another column. */
function lineOf(entry: LedgerEntry, now: Date): string {
  const { serialNumber, subject = '(not in the ledger)', notAfter, revocation } = entry;
  const when = revocation
    ? `since ${toText(revocation.date)} (${revocation.reason ?? 'no reason given'})`
    : notAfter && `until ${toText(notAfter)}`;
  return ['', serialNumber, statusOf(entry, now).padEnd(STATUS_WIDTH), when ?? '', subject].join(
    '  ',
  );
}
