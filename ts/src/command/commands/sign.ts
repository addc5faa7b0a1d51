import { type Command, Option } from 'commander';
import { SIGNING_DIGESTS } from '../../document/attributes.ts';
import { type SignDocumentOptions, signDocument } from '../../document/index.ts';
import { getPublicKey, sign } from '../../index.ts';
import { about, usage } from '../failure.ts';
import { readCertificateFiles } from '../files/certificates.ts';
import { findDocument, RAW_LIMIT, readRawMessage, signaturePathOf } from '../files/document.ts';
import { withSecretKey } from '../files/keys.ts';
import { type IsOwnSignature, prepareOutput } from '../files/output.ts';
import { isDocumentSignatureBy, isRawSignatureOf } from '../files/signatures.ts';
import {
  contextOption,
  examples,
  outOption,
  passphraseFileOption,
  secretKeyOption,
} from '../options.ts';
import { repeatable } from '../repeats.ts';

interface Options {
  key: string;
  passphraseFile?: string;
  cert?: string[];
  digest?: SignDocumentOptions['digest'];
  raw?: boolean;
  context?: Uint8Array;
  out?: string;
}

interface Signed {
  readonly signature: Uint8Array;
  readonly isOwn: IsOwnSignature;
}

export function addSign(program: Command): void {
  program
    .command('sign')
    .summary('sign a file')
    .description('Sign a file of any size. The signature is a separate file, in CMS format.')
    .argument('<file>', 'the file to sign, or - for standard input')
    .addOption(secretKeyOption())
    .addOption(passphraseFileOption())
    .addOption(
      repeatable('--cert <file>', "include the key's certificate and its chain").conflicts('raw'),
    )
    .addOption(
      new Option(
        '--digest <name>',
        'how to hash the file: shake256 by default, or the faster sha512',
      )
        .choices(Object.keys(SIGNING_DIGESTS))
        .conflicts('raw'),
    )
    .option('--raw', `make a plain Picnic signature, in memory, of up to ${RAW_LIMIT}`)
    .addOption(contextOption())
    .addOption(outOption('default: <file>.p7s, <file>.sig if raw, or standard output for -'))
    .addHelpText(
      'after',
      examples(
        'sign report.pdf --key alice.key',
        'sign report.pdf --key alice.key --cert alice.crt',
        'sign - --key alice.key --digest sha512 --out backup.p7s < backup.tar',
        'sign order.json --key orders.key --raw --context orders',
      ),
    )
    .action(signFile);
}

async function signFile(file: string, options: Options): Promise<void> {
  const { key, passphraseFile, cert = [], raw, context } = options;
  const { out = file === '-' ? '-' : signaturePathOf(file, raw) } = options;
  if (context && !raw) {
    throw usage('--context needs --raw.');
  }
  if (out === '-' && process.stdout.isTTY) {
    throw usage('A signature is binary, and would garble the terminal. Name a file with --out.');
  }
  const output = prepareOutput(out, [file, key, passphraseFile, ...cert]);
  const { signature, isOwn } = await (raw ? signRaw(file, options) : signAsDocument(file, options));
  await output.write(signature, 'the signature', isOwn);
}

function signRaw(file: string, { key, passphraseFile, context }: Options): Promise<Signed> {
  return withSecretKey(key, passphraseFile, async (secretKey) => {
    const message = await readRawMessage(file);
    const publicKey = getPublicKey(secretKey);
    return {
      signature: sign(message, secretKey, { context }),
      isOwn: async (earlier) =>
        isRawSignatureOf(earlier, { message, publicKey, context }) ||
        isDocumentSignatureBy(earlier, publicKey),
    };
  });
}

async function signAsDocument(file: string, options: Options): Promise<Signed> {
  const { key, passphraseFile, cert, digest } = options;
  const { chunks } = findDocument(file);
  const certificates = cert && (await readCertificateFiles(cert));
  return withSecretKey(key, passphraseFile, async (secretKey) => {
    const signature = await about(cert?.join(', ') ?? key, () =>
      signDocument(chunks, { secretKey, certificates, digest }),
    );
    const publicKey = getPublicKey(secretKey);
    return { signature, isOwn: (earlier) => isDocumentSignatureBy(earlier, publicKey) };
  });
}
