import { Argument } from 'commander';
import { readCertificates } from '../../x509/index.ts';
import { daysOption, hoursOption, requiredOutOption, serialOption } from '../arguments/options.ts';
import { recordAndWriteCertificate } from '../authority/issuing.ts';
import { type AuthorityFlags, authorityOptions, withAuthority } from '../authority/open.ts';
import { blamed, hasCode } from '../failure.ts';
import { readNamedCertificate } from '../files/certificates.ts';
import { prepareOutput } from '../files/output.ts';
import { CERTIFICATE } from '../files/output-kinds.ts';
import type { Subcommand } from '../subcommand.ts';

interface Options extends AuthorityFlags {
  serial?: string;
  days?: number;
  hours?: number;
  out: string;
}

export const certRenewCommand: Subcommand = {
  name: 'renew',
  summary: 'issue a certificate again, with the same terms',
  description:
    'Issue a new certificate with the key, subject, alternative names and usages of an old one. ' +
    'No CSR is needed. The old certificate stays valid.',
  argument: new Argument('[certificate]', 'the old certificate; --out may name the same file'),
  options: [
    serialOption(),
    ...authorityOptions(),
    daysOption('how many days it is valid (default: as long as the old one was)'),
    hoursOption(),
    requiredOutOption("the new certificate with any chain from the old one's file"),
  ],
  examples: ['cert renew web.crt --ca-cert root.crt --ca-key root.key --out web.crt'],
  run: renew,
};

async function renew(path: string | undefined, options: Options, inputs: string[]): Promise<void> {
  const { serial, days, hours, caCert, out } = options;
  const output = prepareOutput(out, CERTIFICATE, inputs);
  const named = await readNamedCertificate(path, serial);
  const chain = typeof named === 'string' ? [] : readCertificates(named);
  const blame = (error: unknown): never => {
    const isOwnFault = hasCode(error, 'ERR_INVALID_FORMAT', 'ERR_CERTIFICATE_REVOKED');
    throw blamed(error, isOwnFault ? (path ?? '--serial') : caCert);
  };
  await withAuthority(options, (open) =>
    recordAndWriteCertificate(
      open,
      output,
      (ca) => ca.renew(named, { days, hours }).catch(blame),
      chain,
    ),
  );
}
