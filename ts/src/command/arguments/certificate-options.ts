/** The options with which `cert self` and `cert issue` say what a certificate grants. */

import { Option } from 'commander';
import { PURPOSES } from '../../x509/extended-key-usage.ts';
import type { GrantOptions } from '../../x509/index.ts';
import { repeatable } from './option-values.ts';
import { daysOption, hoursOption, underHeading } from './options.ts';
import { parseText, wholeNumberFrom } from './parsers.ts';

export interface CertificateFlags {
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

export function certificateOptions(defaultDays: string): Option[] {
  const alternativeName = (flags: string, what: string) =>
    repeatable(flags, `${what} to add as a subject alternative name`, parseText);
  return underHeading('What the certificate says:', [
    daysOption(`how many days it is valid (default: ${defaultDays})`),
    hoursOption(),
    alternativeName('--dns <name>', 'a host name'),
    alternativeName('--ip <address>', 'an IP address'),
    alternativeName('--email <address>', 'an e-mail address'),
    alternativeName('--uri <uri>', 'a URI'),
    repeatable(
      '--usage <name>',
      `limit it to an extended key usage: ${USAGES} or an OID. By default there is no limit ` +
        'with --ca, --dns or --ip, and any other certificate is only for signing documents',
    ),
    new Option('--crl-url <url>', 'the URL at which its issuer publishes CRLs').argParser(
      parseText,
    ),
    new Option('--ca', "make it a CA's certificate, whose key issues certificates and CRLs"),
    new Option(
      '--path-length <n>',
      'with --ca: how many more CAs may follow it in a chain (default: any number)',
    ).argParser(wholeNumberFrom(0)),
    repeatable('--permit-dns <name>', 'with --ca: let it certify only host names in this domain'),
    repeatable(
      '--permit-email <domain>',
      'with --ca: let it certify only e-mail addresses in this domain',
    ),
  ]);
}

export function termsOf(flags: CertificateFlags): GrantOptions {
  const { ca, pathLength, days, hours, dns, ip, email, uri, crlUrl, permitDns, permitEmail } =
    flags;
  const altNames = (dns ?? ip ?? email ?? uri) && { dns, ip, email, uri };
  const permittedNames = (permitDns ?? permitEmail) && { dns: permitDns, email: permitEmail };
  const extendedKeyUsages = flags.usage;
  return { ca, pathLength, days, hours, altNames, extendedKeyUsages, crlUrl, permittedNames };
}
