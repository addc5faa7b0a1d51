import { Argument, Option } from 'commander';
import type { RevocationReason, RevokedEntry } from '../../x509/index.ts';
import { REVOCATION_REASONS } from '../../x509/revocation-reasons.ts';
import { repeatable } from '../arguments/option-values.ts';
import { type CrlFlags, crlFileOptions, recordAndWriteCrl } from '../authority/crl-file.ts';
import { authorityOptions } from '../authority/open.ts';
import { about, usage } from '../failure.ts';
import { ledgerEntryFields, toLines } from '../fields.ts';
import { readCertificateFiles } from '../files/certificates.ts';
import type { Subcommand } from '../subcommand.ts';
import { print, warn } from '../terminal/print.ts';

interface Options extends CrlFlags {
  serial?: string[];
  reason?: RevocationReason;
}

export const certRevokeCommand: Subcommand = {
  name: 'revoke',
  summary: 'revoke certificates, or renew a CRL',
  description:
    "Record revocations in the CA's ledger, and write its next certificate revocation list (CRL). " +
    'With no certificate, the CRL is only renewed.',
  argument: new Argument('[certificate...]', 'the certificates to revoke, one in each file'),
  options: [
    repeatable('--serial <hex>', 'revoke the certificate with this serial number'),
    ...authorityOptions(),
    ...crlFileOptions(),
    new Option(
      '--new',
      "make the CA's first CRL; without this, an earlier one must be in --crl or known to the ledger",
    ),
    new Option(
      '--reason <name>',
      'why they are revoked. With no reason, unspecified or a compromise, even signatures that ' +
        'were time-stamped earlier are refused. Only certificateHold can be undone, with cert release',
    ).choices(REVOCATION_REASONS),
  ],
  examples: [
    'cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl --new',
    'cert revoke bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl --reason superseded',
    'cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl',
  ],
  run: revoke,
};

async function revoke(paths: string[], options: Options): Promise<void> {
  const { crl, serial = [], reason } = options;
  if (reason && paths.length + serial.length === 0) {
    throw usage('--reason needs a certificate to revoke, or --serial.');
  }
  const named = [...(await readCertificateFiles(paths)), ...serial];

  const { change, isNewFile, fields } = await recordAndWriteCrl(options, async (authority) =>
    named.length > 0 ? about(paths.join(', '), () => authority.revoke(named, { reason })) : [],
  );
  const revokedNow = change.filter(({ isChanged }) => isChanged).map(ledgerEntryFields);
  const verb = revokedNow.length > 0 ? 'Extended' : 'Renewed';
  await print(
    `${isNewFile ? 'Made' : verb} the CRL ${crl}`,
    toLines({ ...fields, revokedNow: revokedNow.length > 0 ? revokedNow : undefined }),
  );
  change.forEach(warnIfUnexpected);
  if (reason !== 'superseded') {
    change.forEach(warnOfOtherCertificates);
  }
}

function warnIfUnexpected({ subject, serialNumber, isChanged }: RevokedEntry): void {
  if (!isChanged) {
    const which = subject === undefined ? serialNumber : `of "${subject}" (${serialNumber})`;
    warn(
      `The certificate ${which} was already revoked, and is left unchanged. ` +
        'Revoking it again has an effect only with a more serious --reason.',
    );
  } else if (subject === undefined) {
    warn(
      `The ledger has no certificate with the serial number ${serialNumber}. That number is now revoked, ` +
        'but check it against cert list. If it is mistyped, the certificate that you meant is still valid.',
    );
  }
}

function warnOfOtherCertificates({ subject, stillValid }: RevokedEntry): void {
  if (stillValid.length > 0) {
    const serials = stillValid.map((serial) => `--serial ${serial}`).join(' ');
    warn(
      `The key of "${subject}" has other certificates that stay valid. To revoke them too: ${serials}`,
    );
  }
}
