import { Argument } from 'commander';
import { serialOption } from '../arguments/options.ts';
import { type CrlFlags, crlFileOptions, recordAndWriteCrl } from '../authority/crl-file.ts';
import { authorityOptions } from '../authority/open.ts';
import { about } from '../failure.ts';
import { ledgerEntryFields, toLines } from '../fields.ts';
import { readNamedCertificate } from '../files/certificates.ts';
import type { Subcommand } from '../subcommand.ts';
import { print } from '../terminal/print.ts';

interface Options extends CrlFlags {
  serial?: string;
}

export const certReleaseCommand: Subcommand = {
  name: 'release',
  summary: 'lift the hold on a certificate',
  description: "Undo a revocation whose reason was certificateHold, and write the CA's next CRL.",
  argument: new Argument('[certificate]', 'the certificate that is on hold'),
  options: [serialOption(), ...authorityOptions(), ...crlFileOptions()],
  examples: ['cert release bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl'],
  run: release,
};

async function release(path: string | undefined, options: Options): Promise<void> {
  const named = await readNamedCertificate(path, options.serial);
  const { change, fields } = await recordAndWriteCrl(options, (authority) =>
    about(path ?? '--serial', () => authority.release(named)),
  );
  await print(
    `The hold is lifted. Wrote the CRL ${options.crl}`,
    toLines({ ...fields, released: ledgerEntryFields(change) }),
  );
}
