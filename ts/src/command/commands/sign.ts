import { Argument, Option } from 'commander';
import { checkDescription, SIGNING_DIGESTS } from '../../document/attributes.ts';
import { readCertificates } from '../../x509/index.ts';
import { repeatable } from '../arguments/option-values.ts';
import {
  contextOption,
  jsonOption,
  outOption,
  passphraseFileOption,
  signingKeyOptions,
} from '../arguments/options.ts';
import { parseText } from '../arguments/parsers.ts';
import { reportOnEach } from '../each-file.ts';
import { usage } from '../failure.ts';
import { warnIfOutOfDate } from '../files/certificate-warnings.ts';
import { readCertificateFiles } from '../files/certificates.ts';
import { COSIGNER_PASSPHRASE_FLAG, readSigningCosigner } from '../files/cosigner-keys.ts';
import { documentsAmong, RAW_LIMIT } from '../files/documents.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareDestination } from '../signing/destination.ts';
import { type SigningFlags, signFile } from '../signing/sign-file.ts';
import { timestamperOf, tsaOptions } from '../signing/tsa.ts';
import type { Subcommand } from '../subcommand.ts';

const ONLY_FOR_CMS = ['cert', 'attach', 'add', 'description', 'digest', 'cosigner', 'tsa'];

export const signCommand: Subcommand = {
  name: 'sign',
  summary: 'sign files',
  description:
    'Sign files of any size. By default each gets a detached CMS signature, in a file beside it.',
  argument: new Argument('<file...>', 'the files to sign, or - for standard input'),
  options: [
    ...signingKeyOptions(),
    outOption(
      'where to write the signature of a single file, or - for standard output (default: <file>.p7s, ' +
        '<file>.p7m with --attach, <file>.sig with --raw, or standard output if the input is -)',
    ),
    repeatable('--cert <file>', "include the key's certificate and its chain in the signature"),
    new Option('--attach', 'write one .p7m file that holds both the document and its signature'),
    new Option('--add', 'add this signer to the existing signature, and keep its other signers'),
    new Option(
      '--description <text>',
      'text that is signed with the file and shown by verify, such as a name and a version',
    ).argParser((text) => checkDescription(parseText(text))),
    new Option(
      '--digest <name>',
      'the hash of the file; shake256 by default. kt256 is the fastest, but only picnic-pq can verify it',
    ).choices(Object.keys(SIGNING_DIGESTS)),
    new Option(
      '--cosigner <file>',
      'an Ed25519, ECDSA or ML-DSA secret key that signs too, which makes a hybrid signature',
    ),
    passphraseFileOption(
      'like --passphrase-file, for the key of --cosigner',
      COSIGNER_PASSPHRASE_FLAG,
    ),
    new Option(
      '--raw',
      'make a plain Picnic signature, without CMS and so without certificates, other signers, a ' +
        `description or a time-stamp. The file is held in memory, and may be up to ${RAW_LIMIT}`,
    ).conflicts(ONLY_FOR_CMS),
    contextOption(),
    jsonOption(),
    ...tsaOptions(),
  ],
  kindsTaken: { '--cert': 'certificate' },
  examples: [
    'sign report.pdf --key alice.key',
    'sign *.pdf --key alice.key --cert alice.crt',
    'sign contract.pdf --key alice.key --attach --description "Lease, 2027"',
    'sign contract.pdf.p7m --key bob.key --add --tsa https://tsa.example/',
    'sign - --key alice.key --digest kt256 --out backup.p7s < backup.tar',
    'sign order.json --key orders.key --raw --context orders',
  ],
  run: signFiles,
};

async function signFiles(files: string[], flags: SigningFlags, inputs: string[]): Promise<void> {
  const { key, passphraseFile, cert, raw, json } = flags;
  checkUsage(files, flags);
  const isMany = files.length > 1;
  // A raw message is held whole, two names may share a signature to add to, and a TSA limits its rate.
  const mayOverlap = !raw && !flags.add && flags.tsa === undefined;
  // Among many, a file that cannot be signed is reported in its turn.
  const onlyDestination = isMany
    ? undefined
    : prepareDestination(files[0] as string, flags, inputs);
  const certificates = cert && (await readCertificateFiles(cert));
  warnIfOutOfDate(certificates?.flatMap((bundle) => readCertificates(bundle)) ?? []);
  const cosignerKeys = await readSigningCosigner(flags);
  const timestamper = await timestamperOf(flags);
  // A pattern such as * takes in the signatures too.
  const documents = raw
    ? documentsAmong(files, 'sig')
    : documentsAmong(files, 'p7s', ...(flags.attach || flags.add ? ['p7m'] : []));

  await withSecretKey(key, passphraseFile, (secretKey) => {
    const credentials = { secretKey, certificates, cosignerKeys, timestamper };
    return reportOnEach(documents, { isMany, json, mayOverlap }, async (file) =>
      signFile(
        file,
        onlyDestination ?? prepareDestination(file, flags, inputs),
        flags,
        credentials,
      ),
    );
  });
}

function checkUsage(files: string[], flags: SigningFlags): void {
  const { raw, context, out } = flags;
  if (context && !raw) {
    throw usage('--context needs --raw.');
  }
  if (files.length > 1 && (out !== undefined || files.includes('-'))) {
    throw usage(
      '--out and standard input are for one file. With several files, each gets its own signature.',
    );
  }
}
