import { Argument, Option } from 'commander';
import { readSignature } from '../../document/index.ts';
import { itemsIn, kindOfContents } from '../../formats/files/read-items.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { isLedger } from '../../formats/x509/ledger.ts';
import { getPublicKey } from '../../index.ts';
import { importKeySet, importPublicKey, type Kind } from '../../keys/index.ts';
import { readCertificates, readCrl, readRequest } from '../../x509/index.ts';
import { jsonOption, passphraseFileOption } from '../arguments/options.ts';
import { about, nameOf } from '../failure.ts';
import {
  certificateFields,
  type Fields,
  keyFields,
  signerFields,
  subjectAndKeyFields,
  toLines,
} from '../fields.ts';
import { unlock, warnOfNothingEncrypted } from '../files/keys.ts';
import { couldBeRawSignature } from '../files/raw-signatures.ts';
import { type SignatureFile, withSignatureFile } from '../files/signatures.ts';
import { type Input, readSmallInput } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';
import { print, printJson } from '../terminal/print.ts';

interface Options {
  decrypt?: boolean;
  passphraseFile?: string;
  json?: boolean;
}

export const inspectCommand: Subcommand = {
  name: 'inspect',
  summary: 'say what a key, certificate, CSR, CRL or signature holds',
  description: 'Say what a file holds. Nothing is verified, and nothing secret is printed.',
  argument: new Argument(
    '<file>',
    'a file of keys, certificates, CRLs, a CSR or a signature, or - for standard input',
  ),
  options: [
    new Option('--decrypt', "ask for an encrypted key's passphrase, to show its fingerprint"),
    passphraseFileOption(
      'like --decrypt, but read the passphrase from the first line of this file',
    ),
    jsonOption(),
  ],
  examples: ['inspect alice.pub', 'inspect report.pdf.p7s --json'],
  run: inspect,
};

async function inspect(file: string, options: Options): Promise<void> {
  const describe = async ({ signature: bytes, document }: SignatureFile): Promise<Fields[]> => {
    const described = await describeFile(bytes, file, options).finally(() => bytes.fill(0));
    return document ? [{ ...described[0], attachedBytes: document.size }] : described;
  };
  const read = (input: Input) => readSmallInput(input, 'a key, certificate, CSR, CRL or signature');
  const contents = await about(file, () => withSignatureFile(file, describe, read));
  if (!contents.some(({ type }) => type === 'encrypted secret key')) {
    warnOfUnusedFlags(file, options);
  }
  if (options.json) {
    await printJson({ contents });
  } else {
    const lines = contents.flatMap(({ type, ...fields }) => [
      `${nameOf(file)}: ${type}`,
      ...toLines(fields),
    ]);
    await print(lines);
  }
}

function warnOfUnusedFlags(file: string, { decrypt, passphraseFile }: Options): void {
  if (decrypt) {
    warnOfNothingEncrypted('--decrypt', file);
  }
  if (passphraseFile !== undefined) {
    warnOfNothingEncrypted('--passphrase-file', file);
  }
}

async function describeFile(bytes: Uint8Array, file: string, options: Options): Promise<Fields[]> {
  if (couldBeRawSignature(file, bytes)) {
    const note = 'It has no header, so this goes by its name and size. Use verify --raw.';
    return [{ type: 'raw signature', bytes: bytes.length, note }];
  }
  if (isLedger(bytes)) {
    return [{ type: 'ledger', note: 'To see what its CA has issued, use cert list.' }];
  }
  const contents: Fields[] = [];
  for (const item of itemsIn(bytes, 'It')) {
    const kind = kindOfContents(item);
    const encoded = item.form === 'json' ? bytes : item.decode();
    try {
      contents.push({ type: kind, ...(await describeItem(kind, encoded, file, options)) });
    } finally {
      encoded.fill(0);
    }
  }
  return contents;
}

async function describeItem(
  kind: Kind | undefined,
  bytes: Uint8Array,
  file: string,
  options: Options,
): Promise<Fields> {
  const { decrypt, passphraseFile } = options;
  switch (kind) {
    case 'public key':
      return keyFields(importPublicKey(bytes));
    case 'secret key':
      return secretKeyFields(await unlock(bytes, file, passphraseFile));
    case 'encrypted secret key':
      return decrypt || passphraseFile !== undefined
        ? secretKeyFields(await unlock(bytes, file, passphraseFile))
        : { note: 'To see which key it is, add --decrypt or --passphrase-file.' };
    case 'certificate':
      return { ...readCertificates(bytes).map(certificateFields)[0], verified: false };
    case 'request':
      return { ...subjectAndKeyFields(readRequest(bytes)), verified: false };
    case 'signature':
      return { verified: false, ...signatureFields(bytes) };
    case 'key set':
      return { keys: importKeySet(bytes).map(keyFields) };
    case 'revocation list':
      return crlFields(bytes);
    case undefined:
      throw invalidFormat('It is not a key, certificate, CSR, CRL or signature, or it is damaged.');
  }
}

function secretKeyFields(secretKey: Uint8Array): Fields {
  try {
    return keyFields(getPublicKey(secretKey));
  } finally {
    secretKey.fill(0);
  }
}

function crlFields(crl: Uint8Array): Fields {
  const { issuer, number, thisUpdate, nextUpdate, revoked } = readCrl(crl);
  return {
    issuer,
    // JSON has no number that large.
    number: typeof number === 'bigint' ? String(number) : number,
    thisUpdate,
    nextUpdate,
    verified: false,
    revoked: revoked.map((entry) => ({ ...entry })),
  };
}

function signatureFields(signature: Uint8Array): Fields {
  const { signers, unreadableSigners, certificates, unreadableCertificates, crls, attachedBytes } =
    readSignature(signature);
  return {
    unreadableCertificates,
    ...signerFields(signers.map((signer) => ({ ...signer }))),
    unreadableSigners,
    certificates: certificates.map(certificateFields),
    crls,
    attachedBytes,
  };
}
