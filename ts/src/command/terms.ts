/** The options with which `cert self` and `cert issue` say what a certificate grants. */

import { type Command, Option } from 'commander';
import { PURPOSES } from '../x509/purposes.ts';
import type { TermOptions } from '../x509/types.ts';
import { daysOption, parseText, wholeNumberFrom } from './options.ts';
import { repeatable } from './repeats.ts';

export interface TermFlags {
  ca?: boolean;
  pathLength?: number;
  days?: number;
  dns?: string[];
  ip?: string[];
  email?: string[];
  usage?: string[];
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
    .addOption(daysOption())
    .addOption(repeatable('--dns <name>', 'a host name of the subject', parseText))
    .addOption(repeatable('--ip <address>', 'an IP address of the subject'))
    .addOption(repeatable('--email <address>', 'an e-mail address of the subject', parseText))
    .addOption(repeatable('--usage <name>', `limit it to ${USAGES} or an OID`));
}

export function termsOf({ ca, pathLength, days, dns, ip, email, usage }: TermFlags): TermOptions {
  const altNames = (dns ?? ip ?? email) && { dns, ip, email };
  return { ca, pathLength, days, altNames, extendedKeyUsages: usage };
}
