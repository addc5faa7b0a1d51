import type { Command } from 'commander';
import { verifyCertificate } from '../../x509/index.ts';
import { certificateFacts, toLines } from '../facts.ts';
import { judging, nameOf } from '../failure.ts';
import { warnOfUnusedItems } from '../files/bundles.ts';
import { kindsReadFrom, readCertificateFiles, readListFiles } from '../files/certificates.ts';
import { checkOneStandardInput, readSmallFile } from '../io/input.ts';
import { print, printJson } from '../io/print.ts';
import {
  allowClassicalOption,
  allowPrehashOption,
  atOption,
  crlOption,
  examples,
  jsonOption,
  trustOption,
} from '../options.ts';
import { repeatable } from '../repeats.ts';

interface Options {
  trust: string[];
  chain?: string[];
  crl?: string[];
  usage?: string;
  at?: Date;
  allowClassical?: boolean;
  allowPrehash?: boolean;
  json?: boolean;
}

export function addCertVerify(cert: Command): void {
  cert
    .command('verify')
    .summary("check a certificate's chain")
    .description(
      'Check the chain from a certificate to a root. Revocation is checked only with --crl.',
    )
    .argument('<certificate>', 'the certificate, or - for standard input')
    .addOption(trustOption().makeOptionMandatory())
    .addOption(repeatable('--chain <file>', 'intermediate certificates'))
    .addOption(crlOption())
    .option('--usage <name>', 'an extended key usage that it must allow, such as serverAuth')
    .addOption(atOption())
    .addOption(allowClassicalOption())
    .addOption(allowPrehashOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'cert verify alice.crt --trust root.crt',
        'cert verify web.crt --trust root.crt --crl root.crl --usage serverAuth',
        'cert verify bob.crt --trust root.crt --chain team.crt --at 2030-01-31',
      ),
    )
    .action(verifyChain);
}

async function verifyChain(file: string, options: Options): Promise<void> {
  const { trust, chain = [], crl, usage, at, allowClassical, allowPrehash, json } = options;
  checkOneStandardInput([file, ...trust, ...chain, ...(crl ?? [])]);
  const known = {
    trust: await readCertificateFiles(trust, crl),
    chain: await readCertificateFiles(chain, crl),
    crls: crl && (await readListFiles(crl, [file, ...trust, ...chain])),
  };
  const path = await judging(file, async () => {
    const certificate = await readSmallFile(file, 'a certificate');
    warnOfUnusedItems(file, certificate, kindsReadFrom(file, crl));
    const terms = { at, allowClassical, allowPrehash, extendedKeyUsage: usage };
    return verifyCertificate(certificate, { ...known, ...terms });
  });
  const facts = {
    revocationChecked: crl && true,
    usage,
    classical: path.classical,
    chain: path.map(certificateFacts),
  };
  if (json) {
    await printJson({ valid: true, ...facts });
  } else {
    await print(`Valid certificate in ${nameOf(file)}`, toLines(facts));
  }
}
