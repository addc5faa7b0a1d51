import { existsSync } from 'node:fs';
import { Argument, Option } from 'commander';
import { fingerprint } from '../../index.ts';
import { repeatable } from '../arguments/option-values.ts';
import {
  allowPrehashOption,
  chainOptions,
  contextOption,
  jsonOption,
  trustOption,
  underHeading,
} from '../arguments/options.ts';
import { parseOutputName, parseText } from '../arguments/parsers.ts';
import { reportOnEach } from '../each-file.ts';
import { nameOf, usage } from '../failure.ts';
import { documentsAmong, RAW_LIMIT, signaturePathOf } from '../files/documents.ts';
import { readPublicKey, readPublicKeys } from '../files/keys.ts';
import { attachedPathOf, holdsItsSignature } from '../files/signatures.ts';
import { readEach } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';
import { type CheckFlags, documentCheck, noSignatureFor, rawCheck } from '../verifying/checks.ts';
import { prepareExtraction } from '../verifying/extraction.ts';
import { describeVerdict } from '../verifying/verdict.ts';

const ONLY_FOR_CERTIFICATES = ['trust', 'subject', 'allowClassical'];
const ONLY_FOR_CMS = [
  'extract',
  'allowPrehash',
  'trust',
  'cosigner',
  'chain',
  'crl',
  'at',
  'tsaTrust',
  'revocationAt',
];

interface Options extends CheckFlags {
  keys?: string;
  signature?: string;
  extract?: string;
  raw?: boolean;
  context?: Uint8Array;
  json?: boolean;
}

export const verifyCommand: Subcommand = {
  name: 'verify',
  summary: "check files' signatures",
  description:
    "Check each file's signature. Say whose it must be with one of --key, --keys and --trust.",
  argument: new Argument('<file...>', 'the signed files or .p7m files, or - for standard input'),
  options: [
    new Option(
      '--signature <file>',
      'the signature of a single file (default: <file>.p7s, or else the file itself if it is a ' +
        '.p7m, or else <file>.p7m; with --raw, <file>.sig)',
    ),
    new Option(
      '--extract <file>',
      'where to write the document of a .p7m once it has verified, or - for standard output',
    ).argParser(parseOutputName),
    allowPrehashOption(),
    new Option(
      '--raw',
      'check a plain Picnic signature, which has no certificates, cosigner or time-stamp. ' +
        `The file is held in memory, and may be up to ${RAW_LIMIT}`,
    ).conflicts(ONLY_FOR_CMS),
    contextOption(),
    jsonOption(),
    ...underHeading('Who must have signed:', [
      repeatable(
        '--key <file>',
        'a public key, not a certificate; every key that is given must have signed',
      ).conflicts(ONLY_FOR_CERTIFICATES),
      new Option('--keys <file>', 'a key set; any one of its keys must have signed').conflicts([
        'key',
        ...ONLY_FOR_CERTIFICATES,
      ]),
      trustOption(),
      repeatable(
        '--subject <name>',
        'with --trust: a distinguished name that must have signed; by default, any signer ' +
          'whose chain leads to a trust anchor is accepted',
        parseText,
      ),
      repeatable(
        '--cosigner <file>',
        'Ed25519, ECDSA or ML-DSA public keys; one of them must have cosigned with each signer',
      ),
    ]),
    ...chainOptions(),
    ...underHeading('Time-stamps:', [
      repeatable(
        '--tsa-trust <file>',
        'trust anchors for time-stamping authorities (TSAs). Each signer then needs a ' +
          "time-stamp token from such a TSA, and its chain is checked as of that token's time",
      ),
      new Option(
        '--revocation-at <when>',
        'when the CRLs must be current; now by default. With timestamp, which needs ' +
          '--tsa-trust, each certificate needs a CRL that was made after the time-stamp and before ' +
          'the certificate expired. That CRL may be embedded, and out of date',
      ).choices(['now', 'timestamp']),
    ]),
  ],
  kindsTaken: {
    '--key': 'public key',
    '--cosigner': 'public key',
    '--trust': 'certificate',
    '--tsa-trust': 'certificate',
    '--chain': 'certificate',
    '--crl': 'revocation list',
  },
  examples: [
    'verify report.pdf --key alice.pub',
    'verify contract.pdf --key alice.pub --key bob.pub',
    'verify contract.pdf.p7m --key alice.pub --extract contract.pdf',
    'verify *.tgz --keys release-keys.json',
    'verify report.pdf --trust root.crt --subject CN=Alice --crl root.crl --tsa-trust tsa.crt',
    'verify - --key alice.pub --signature backup.p7s < backup.tar',
    'verify order.json --key orders.pub --raw --context orders',
  ],
  run: verifyFiles,
};

async function verifyFiles(files: string[], options: Options, inputs: string[]): Promise<void> {
  checkUsage(files, options);
  const { key, keys, raw, context, json } = options;
  const publicKeys =
    keys === undefined ? key && (await readDistinctKeys(key)) : await readPublicKeys(keys);
  const extraction =
    options.extract === undefined
      ? undefined
      : prepareExtraction(options.extract, json, [...files, ...inputs]);
  const check = raw
    ? rawCheck(publicKeys ?? [], context)
    : await documentCheck(publicKeys, options, extraction);
  // A raw message is held whole in memory.
  const reporting = { isMany: files.length > 1, json, mayOverlap: !raw };
  await reportOnEach(documentsAmong(files, raw ? 'sig' : 'p7s'), reporting, async (file) => {
    const path = options.signature ?? defaultSignatureOf(file, options);
    const result = describeVerdict(file, await check(file, path));
    return extraction ? extraction.report(result) : result;
  });
}

function defaultSignatureOf(file: string, { raw, extract }: Options): string {
  const detached = signaturePathOf(file, raw);
  if (raw || (extract === undefined && file !== '-' && existsSync(detached))) {
    return detached;
  }
  if (holdsItsSignature(file) || (extract !== undefined && !existsSync(attachedPathOf(file)))) {
    return file;
  }
  if (file.endsWith('.p7s')) {
    throw usage(`${file} is named as a signature. Give the file that it signs.`);
  }
  return existsSync(attachedPathOf(file)) ? attachedPathOf(file) : detached;
}

function checkUsage(files: string[], options: Options): void {
  const { key = [], keys, trust, signature, raw, context } = options;
  if (key.length === 0 && keys === undefined && !trust) {
    throw usage(
      'Say whom you expect: --key with a public key, --keys with a key set, ' +
        'or --trust with the certificate of a trust anchor.',
    );
  }
  if (context && !raw) {
    throw usage('--context needs --raw.');
  }
  if (raw && key.length > 1) {
    throw usage('A raw signature has one signer, so --raw takes one --key.');
  }
  if (files.length > 1 && (signature !== undefined || files.includes('-'))) {
    throw usage(
      '--signature and standard input are for one file. With several files, each has its own signature.',
    );
  }
  if (raw && files.includes('-') && signature === undefined) {
    throw noSignatureFor('-');
  }
  if (files.length > 1 && options.extract !== undefined) {
    throw usage('--extract is for one file.');
  }
}

async function readDistinctKeys(paths: string[]): Promise<Uint8Array[]> {
  const keys = await readEach(paths, readPublicKey);
  const fingerprints = keys.map((key) => fingerprint(key));
  for (const [at, each] of fingerprints.entries()) {
    const first = fingerprints.indexOf(each);
    if (first < at) {
      const twins = [first, at].map((place) => nameOf(paths[place] as string));
      throw usage(`${twins.join(' and ')} are the same key, so not two signers.`);
    }
  }
  return keys;
}
