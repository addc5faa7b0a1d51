/** The options with which `cert self` and `cert issue` say what a certificate grants. */

import { type Command, Option } from 'commander';
import type { GrantOptions } from '../../x509/index.ts';
import { PURPOSES } from '../../x509/purposes.ts';
import { daysOption, hoursOption } from './options.ts';
import { parseText, wholeNumberFrom } from './parsers.ts';
import { repeatable } from './repeated-options.ts';

export interface TermFlags {
  ca?: boolean;
  pathLength?: number;
  days?: number;
  hours?: number;
  dns?: string[];
  ip?: string[];
  email?: string[];
  uri?: string[];
  usage?: string[];
  crlUrl?: string;
  permitDns?: string[];
  permitEmail?: string[];
}

const USAGES = Object.keys(PURPOSES).join(', ');

export function addTermOptions(command: Command): Command {
  return command
    .option('--ca', 'let it issue certificates')
    .addOption(
      new Option('--path-length <n>', 'with --ca: how many CAs may follow below it').argParser(
        wholeNumberFrom(0),
      ),
    )
    .addOption(repeatable('--permit-dns <name>', 'with --ca: a domain whose hosts it may certify'))
    .addOption(repeatable('--permit-email <domain>', 'with --ca: the same for e-mail addresses'))
    .addOption(daysOption())
    .addOption(hoursOption())
    .addOption(repeatable('--dns <name>', 'a host name of the subject', parseText))
    .addOption(repeatable('--ip <address>', 'an IP address of the subject'))
    .addOption(repeatable('--email <address>', 'an e-mail address of the subject', parseText))
    .addOption(repeatable('--uri <uri>', 'a URI of the subject', parseText))
    .addOption(
      repeatable(
        '--usage <name>',
        `limit it to ${USAGES} or an OID; without one, --ca, --dns or --ip, it is for documents`,
      ),
    )
    .option('--crl-url <url>', 'where its issuer publishes CRLs', parseText);
}

export function termsOf(flags: TermFlags): GrantOptions {
  const { ca, pathLength, days, hours, dns, ip, email, uri, crlUrl, permitDns, permitEmail } =
    flags;
  const altNames = (dns ?? ip ?? email ?? uri) && { dns, ip, email, uri };
  const permittedNames = (permitDns ?? permitEmail) && { dns: permitDns, email: permitEmail };
  const extendedKeyUsages = flags.usage;
  return { ca, pathLength, days, hours, altNames, extendedKeyUsages, crlUrl, permittedNames };
}
