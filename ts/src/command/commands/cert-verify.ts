import type { Command } from 'commander';
import { verifyCertificate } from '../../x509/index.ts';
import { certificateFacts, toLines } from '../facts.ts';
import { judging, nameOf } from '../failure.ts';
import { readCertificateFiles, warnOfUnusedItems } from '../files/certificates.ts';
import { checkOneStandardInput, readSmallFile } from '../io/input.ts';
import { print, printJson } from '../io/print.ts';
import { allowPrehashOption, atOption, examples, jsonOption, trustOption } from '../options.ts';
import { repeatable } from '../repeats.ts';

interface Options {
  trust: string[];
  chain?: string[];
  at?: Date;
  allowPrehash?: boolean;
  json?: boolean;
}

export function addCertVerify(cert: Command): void {
  cert
    .command('verify')
    .summary("check a certificate's chain")
    .description('Check the chain from a certificate to a root. Revocation is not checked.')
    .argument('<certificate>', 'the certificate, or - for standard input')
    .addOption(trustOption().makeOptionMandatory())
    .addOption(repeatable('--chain <file>', 'intermediate certificates'))
    .addOption(atOption())
    .addOption(allowPrehashOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'cert verify alice.crt --trust root.crt',
        'cert verify bob.crt --trust root.crt --chain team.crt --at 2030-01-31',
      ),
    )
    .action(verifyChain);
}

async function verifyChain(file: string, options: Options): Promise<void> {
  const { trust, chain = [], at, allowPrehash, json } = options;
  checkOneStandardInput([file, ...trust, ...chain]);
  const known = {
    trust: await readCertificateFiles(trust),
    chain: await readCertificateFiles(chain),
  };
  const path = await judging(file, async () => {
    const certificate = await readSmallFile(file, 'a certificate');
    warnOfUnusedItems(file, certificate);
    return verifyCertificate(certificate, { ...known, at, allowPrehash });
  });
  const facts = { chain: path.map(certificateFacts) };
  if (json) {
    await printJson({ valid: true, ...facts });
  } else {
    await print(`Valid certificate in ${nameOf(file)}`, ...toLines(facts));
  }
}
