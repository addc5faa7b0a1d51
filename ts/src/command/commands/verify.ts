import type { Command } from 'commander';
import { verifyDocument } from '../../document/index.ts';
import { badSignature, invalidFormat } from '../../formats/failures.ts';
import { identify } from '../../keys/index.ts';
import { type Facts, keyFacts, toLines } from '../facts.ts';
import { judging, nameOf, usage } from '../failure.ts';
import { readCertificateFiles } from '../files/certificates.ts';
import { findDocument, RAW_LIMIT, readRawMessage, signaturePathOf } from '../files/document.ts';
import { readPublicKey } from '../files/keys.ts';
import { couldBeRawSignature, isRawSignatureOf } from '../files/signatures.ts';
import { checkOneStandardInput, readSmallFile } from '../io/input.ts';
import { print, printJson, warn } from '../io/print.ts';
import {
  allowPrehashOption,
  atOption,
  contextOption,
  examples,
  jsonOption,
  subjectOption,
  trustOption,
} from '../options.ts';

interface Options {
  key?: string;
  trust?: string[];
  subject?: string;
  at?: Date;
  signature?: string;
  allowPrehash?: boolean;
  raw?: boolean;
  context?: Uint8Array;
  json?: boolean;
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .summary("check a file's signature")
    .description(
      "Check a file's signature against a public key, or against root certificates. " +
        'Revocation is not checked.',
    )
    .argument('<file>', 'the signed file, or - for standard input')
    .option('--key <file>', "the signer's public key (not a certificate)")
    .addOption(trustOption().conflicts(['key', 'raw']))
    .addOption(subjectOption('with --trust: accept only this signer').conflicts('key'))
    .addOption(atOption())
    .option('--signature <file>', 'default: <file>.p7s, or <file>.sig if raw')
    .addOption(allowPrehashOption().conflicts('raw'))
    .option('--raw', `check a plain Picnic signature, in memory, of up to ${RAW_LIMIT}`)
    .addOption(contextOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'verify report.pdf --key alice.pub',
        'verify report.pdf --trust root.crt --subject CN=Alice',
        'verify - --key alice.pub --signature backup.p7s < backup.tar',
        'verify order.json --key orders.pub --raw --context orders',
      ),
    )
    .action(verifyFile);
}

async function verifyFile(file: string, options: Options): Promise<void> {
  checkUsage(file, options);
  const { key, at, raw, json, signature = signaturePathOf(file, raw) } = options;
  if (at && key !== undefined) {
    warn('--at is ignored, because --key checks no certificate. To check one, use --trust.');
  }
  const facts = await (raw ? verifyRaw : verifyAsDocument)(file, signature, options);
  if (json) {
    await printJson({ valid: true, ...facts });
  } else {
    await print(`Valid signature on ${nameOf(file)}`, ...toLines(facts));
  }
}

function checkUsage(file: string, { key, trust = [], signature, raw, context }: Options): void {
  if (key === undefined && trust.length === 0) {
    throw usage(
      'Say whom you expect: --key with a public key, or --trust with a root certificate.',
    );
  }
  if (context && !raw) {
    throw usage('--context needs --raw.');
  }
  if (file === '-' && signature === undefined) {
    throw usage('To verify standard input, name its signature with --signature.');
  }
  checkOneStandardInput([file, key, signature, ...trust]);
}

async function verifyAsDocument(file: string, path: string, options: Options): Promise<Facts> {
  const { key, trust = [], subject: expectedSubject, at, allowPrehash } = options;
  const { chunks } = findDocument(file);
  const expected =
    key === undefined
      ? { trust: await readCertificateFiles(trust), expectedSubject, at }
      : { publicKey: await readPublicKey(key) };

  const { publicKey, subject, claimedSigningTime } = await judging(path, async () => {
    const signature = await readSmallFile(path, 'a signature');
    if (couldBeRawSignature(path, signature)) {
      throw invalidFormat('It is not a CMS signature. If it is a raw one, add --raw.');
    }
    return verifyDocument(chunks, signature, { ...expected, allowPrehash });
  });
  return { subject, ...keyFacts(publicKey), claimedSigningTime };
}

async function verifyRaw(file: string, path: string, { key, context }: Options): Promise<Facts> {
  const publicKey = await readPublicKey(key as string);
  const signature = await judging(path, () => readSmallFile(path, 'a signature'));
  const message = await readRawMessage(file);
  await judging(path, () => {
    if (!isRawSignatureOf(signature, { message, publicKey, context })) {
      throw identify(signature).includes('signature')
        ? invalidFormat('It is a CMS signature, so leave out --raw.')
        : badSignature(`It is not this key's signature on ${nameOf(file)}, with this --context.`);
    }
  });
  return keyFacts(publicKey);
}
