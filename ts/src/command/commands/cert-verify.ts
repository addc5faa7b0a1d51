import { Argument, Option } from 'commander';
import { verifyCertificate } from '../../x509/index.ts';
import { allowPrehashOption, chainOptions, jsonOption, trustOption } from '../arguments/options.ts';
import { nameOf } from '../failure.ts';
import { certificateFields, toLines } from '../fields.ts';
import { readBundleFile } from '../files/certificates.ts';
import { readTrustStore, type TrustFlags } from '../files/trust-store.ts';
import type { Subcommand } from '../subcommand.ts';
import { print, printJson } from '../terminal/print.ts';
import { isChecked, reachingVerdict, revocationFields } from '../verifying/verdict.ts';

interface Options extends TrustFlags {
  usage?: string;
  at?: Date;
  json?: boolean;
}

export const certVerifyCommand: Subcommand = {
  name: 'verify',
  summary: "check a certificate's chain",
  description:
    'Check that a chain of valid certificates leads from this one to a trust anchor. To ' +
    'require a check for revocation too, give --crl.',
  argument: new Argument('<certificate>', 'the certificate, or - for standard input'),
  options: [
    trustOption().makeOptionMandatory(),
    new Option(
      '--usage <name>',
      'an extended key usage that the whole chain must allow, such as serverAuth or an OID (default: none)',
    ),
    allowPrehashOption(),
    jsonOption(),
    ...chainOptions(),
  ],
  examples: [
    'cert verify alice.crt --trust root.crt',
    'cert verify web.crt --trust root.crt --crl root.crl --usage serverAuth',
    'cert verify bob.crt --trust root.crt --chain team.crt --at 2030-01-31',
  ],
  run: verifyChain,
};

async function verifyChain(file: string, options: Options): Promise<void> {
  const { usage, at, json } = options;
  const terms = { trust: await readTrustStore(options), at, extendedKeyUsage: usage };
  const path = await reachingVerdict(file, async () =>
    verifyCertificate(await readBundleFile(file, 'a certificate'), terms),
  );
  const fields = {
    revocationChecked: isChecked(path.evidence),
    revocation: revocationFields(path.evidence),
    usage,
    classical: path.classical,
    chain: path.map(certificateFields),
  };
  if (json) {
    await printJson({ valid: true, ...fields });
  } else {
    await print(`Valid certificate in ${nameOf(file)}`, toLines(fields));
  }
}
