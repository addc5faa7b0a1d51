import type { Command } from 'commander';
import { examples, serialOption } from '../arguments/options.ts';
import { addCrlOptions, type CrlFlags, recordAndWriteCrl } from '../authority/crl-file.ts';
import { addAuthorityOptions, inputsOf } from '../authority/open.ts';
import { about } from '../failure.ts';
import { ledgerEntryFields, toLines } from '../fields.ts';
import { readNamedCertificate } from '../files/certificates.ts';
import { checkOneStandardInput } from '../io/input.ts';
import { print } from '../terminal/print.ts';

interface Options extends CrlFlags {
  serial?: string;
}

export function addCertRelease(cert: Command): void {
  const command = cert
    .command('release')
    .summary('lift the hold on a certificate')
    .description("Undo a revocation whose reason was certificateHold, and write the CA's next CRL.")
    .argument('[certificate]', 'the certificate that is on hold')
    .addOption(serialOption());
  addCrlOptions(addAuthorityOptions(command))
    .addHelpText(
      'after',
      examples('cert release bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl'),
    )
    .action(release);
}

async function release(path: string | undefined, options: Options): Promise<void> {
  checkOneStandardInput([path, ...inputsOf(options)]);
  const named = await readNamedCertificate(path, options.serial);
  const { change, fields } = await recordAndWriteCrl(options, (authority) =>
    about(path ?? '--serial', () => authority.release(named)),
  );
  await print(
    `Lifted the hold, and wrote the CRL ${options.crl}`,
    toLines({ ...fields, released: ledgerEntryFields(change) }),
  );
}
