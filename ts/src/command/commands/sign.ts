import { type Command, Option } from 'commander';
import { checkDescription, SIGNING_DIGESTS } from '../../document/attributes.ts';
import { readCertificates } from '../../x509/index.ts';
import {
  contextOption,
  examples,
  jsonOption,
  outOption,
  passphraseFileOption,
  secretKeyOption,
} from '../arguments/options.ts';
import { parseText } from '../arguments/parsers.ts';
import { refuseStrayValues, repeatable } from '../arguments/repeated-options.ts';
import { filesArgument } from '../arguments/wildcards.ts';
import { reportOnEach } from '../each-file.ts';
import { usage } from '../failure.ts';
import { warnIfOutOfDate } from '../files/certificate-warnings.ts';
import { readCertificateFiles } from '../files/certificates.ts';
import { COSIGNER_PASSPHRASE_FLAG, readSigningCosigner } from '../files/cosigner-keys.ts';
import { documentsAmong, RAW_LIMIT } from '../files/documents.ts';
import { withSecretKey } from '../files/keys.ts';
import { checkOneStandardInput } from '../io/input.ts';
import { prepareDestination } from '../signing/destination.ts';
import { type SigningFlags, signFile } from '../signing/sign-file.ts';
import { stampingBy, tsaOptions } from '../signing/tsa.ts';

export function addSign(program: Command): void {
  const command = program
    .command('sign')
    .summary('sign files')
    .description(
      'Sign files of any size. Each signature is in CMS format, and is a separate file unless it is attached.',
    )
    .addArgument(filesArgument('<file...>', 'the files to sign, or - for standard input'))
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(
      repeatable('--cert <file>', "include the key's certificate and its chain").conflicts('raw'),
    )
    .addOption(
      new Option('--add', 'join the signers of the signature that is there').conflicts('raw'),
    )
    .addOption(
      new Option(
        '--cosigner <file>',
        'an Ed25519, ECDSA or ML-DSA secret key that signs too',
      ).conflicts('raw'),
    )
    .addOption(
      passphraseFileOption(
        "read the cosigner's passphrase from this file",
        COSIGNER_PASSPHRASE_FLAG,
      ),
    )
    .addOption(
      new Option('--description <text>', 'text that is signed too, such as a name and a version')
        .argParser((text) => checkDescription(parseText(text)))
        .conflicts('raw'),
    )
    .addOption(
      new Option('--attach', 'write one file that also holds the document').conflicts('raw'),
    )
    .addOption(
      new Option(
        '--digest <name>',
        'how to hash the file: shake256 by default; kt256 is fastest, but only picnic-pq reads it',
      )
        .choices(Object.keys(SIGNING_DIGESTS))
        .conflicts('raw'),
    )
    .option('--raw', `make a plain Picnic signature, in memory, of up to ${RAW_LIMIT}`)
    .addOption(contextOption())
    .addOption(
      outOption('default: <file>.p7s, .p7m if attached or .sig if raw, or standard output for -'),
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'sign report.pdf --key alice.key',
        'sign *.pdf --key alice.key --cert alice.crt',
        'sign contract.pdf --key alice.key --attach --description "Lease, 2027"',
        'sign contract.pdf.p7m --key bob.key --add --tsa https://tsa.example/',
        'sign - --key alice.key --digest kt256 --out backup.p7s < backup.tar',
        'sign order.json --key orders.key --raw --context orders',
      ),
    )
    .action(signFiles);
  for (const option of tsaOptions()) {
    command.addOption(option.conflicts('raw'));
  }
}

async function signFiles(files: string[], flags: SigningFlags, command: Command): Promise<void> {
  const { key, passphraseFile, cert, cosigner, cosignerPassphraseFile, raw, json } = flags;
  const inputs = [
    key,
    passphraseFile,
    cosigner,
    cosignerPassphraseFile,
    flags.tsaHeaderFile,
  ].concat(cert);
  checkUsage(files, flags);
  checkOneStandardInput([...files, ...inputs]);
  await refuseStrayValues(command, { '--cert': 'certificate' });
  const isMany = files.length > 1;
  // A raw message is held whole, two names may share a signature to add to, and a TSA limits its rate.
  const mayOverlap = !raw && !flags.add && flags.tsa === undefined;
  // Among many, a file that cannot be signed is reported in its turn.
  const onlyDestination = isMany
    ? undefined
    : prepareDestination(files[0] as string, flags, inputs);
  const certificates = cert && (await readCertificateFiles(cert));
  warnIfOutOfDate(certificates?.flatMap((bundle) => readCertificates(bundle)) ?? []);
  const cosignerKeys =
    cosigner === undefined
      ? undefined
      : await readSigningCosigner(cosigner, cosignerPassphraseFile);
  const stamp = await stampingBy(flags);
  // A pattern such as * takes in the signatures too.
  const documents = raw
    ? documentsAmong(files, 'sig')
    : documentsAmong(files, 'p7s', ...(flags.attach || flags.add ? ['p7m'] : []));

  await withSecretKey(key, passphraseFile, (secretKey) =>
    reportOnEach(documents, { isMany, json, mayOverlap }, async (file) => {
      const destination = onlyDestination ?? prepareDestination(file, flags, inputs);
      return signFile(file, destination, flags, { secretKey, certificates, cosignerKeys, stamp });
    }),
  );
}

function checkUsage(files: string[], flags: SigningFlags): void {
  const { raw, context, out } = flags;
  if (flags.cosignerPassphraseFile !== undefined && flags.cosigner === undefined) {
    throw usage(`${COSIGNER_PASSPHRASE_FLAG} needs --cosigner.`);
  }
  if (context && !raw) {
    throw usage('--context needs --raw.');
  }
  if (files.length > 1 && (out !== undefined || files.includes('-'))) {
    throw usage('--out and standard input are for one file. Of many, each gets its own signature.');
  }
}
