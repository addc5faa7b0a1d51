/** Signing one file with a key that is open, and storing the signature. */

import { type SignDocumentOptions, signDocument } from '../document/index.ts';
import { chunksBetween } from '../formats/attached.ts';
import { otherRoleOf } from '../formats/reserved-messages.ts';
import { getPublicKey, sign } from '../index.ts';
import { about, adding, blamed, Failure, hasCode, NOT_VALID, nameOf, usage } from './failure.ts';
import {
  attachedPathOf,
  attaching,
  checkIsSame,
  chunksOfDocument,
  holdsItsSignature,
  isNamedAttached,
  withRewritableSignature,
  withSignatureFile,
} from './files/attached.ts';
import { findDocument, readRawMessage, signaturePathOf } from './files/document.ts';
import { isNameTaken, type Output, prepareOutput } from './files/output.ts';
import { isRawSignatureOf } from './files/raw-signatures.ts';
import { ATTACHED, RAW_SIGNATURE, SIGNATURE } from './files/replaceable.ts';
import { checkRewritable } from './files/rewrite.ts';
import { claimsOfKey, hasSameDigest, isSupersededBy } from './files/signatures.ts';
import type { Stamp, TsaFlags } from './files/tsa.ts';
import { printError, warn } from './io/print.ts';
import { withStoredInput } from './io/stored.ts';
import type { Result } from './results.ts';

/** About two seconds with the default digest. */
const LONG_WAIT_BYTES = 2 ** 30;

export interface SigningFlags extends TsaFlags {
  key: string;
  passphraseFile?: string;
  cert?: string[];
  digest?: SignDocumentOptions['digest'];
  description?: string;
  cosigner?: string;
  cosignerPassphraseFile?: string;
  add?: boolean;
  attach?: boolean;
  raw?: boolean;
  context?: Uint8Array;
  out?: string;
  json?: boolean;
}

/** What is read once for all the files. */
export interface Credentials {
  readonly secretKey: Uint8Array;
  readonly certificates: Uint8Array[] | undefined;
  readonly cosignerKeys: SignDocumentOptions['cosigner'];
  readonly stamp: Stamp | undefined;
}

export type SignFile = (credentials: Credentials) => Promise<Result>;

interface Job extends SigningFlags, Credentials {
  readonly file: string;
  readonly out: string;
}

export function credentialFilesOf(flags: SigningFlags): (string | undefined)[] {
  const { key, passphraseFile, cosigner, cosignerPassphraseFile, tsaHeaderFile } = flags;
  return [
    key,
    passphraseFile,
    cosigner,
    cosignerPassphraseFile,
    tsaHeaderFile,
    ...(flags.cert ?? []),
  ];
}

/** Checks what it can without the key, so that nobody types a passphrase in vain. */
export function prepareToSign(file: string, flags: SigningFlags): SignFile {
  const { out = defaultOutOf(file, flags) } = flags;
  if (flags.add) {
    checkAddable(file, out);
  }
  const output = flags.add ? undefined : prepareNew(file, out, flags);
  findDocument(file);
  if (!flags.add && !flags.raw && flags.out === undefined) {
    checkIntent(file, flags);
  }

  return async (credentials) => {
    const job = { ...flags, ...credentials, file, out };
    const signAnew = flags.attach ? signAttached : signDetached;
    await (output ? (flags.raw ? signRaw : signAnew)(job, output) : addSigner(job));
    const signature = flags.tsa === undefined ? 'the signature' : 'the time-stamped signature';
    const what = output && flags.attach ? `the document and ${signature}` : signature;
    const line = `${flags.add ? 'Added' : 'Wrote'} ${what} to ${out}`;
    const lines = output?.kind === 'standard output' ? [] : [line];
    return { facts: { signature: out, stamped: flags.tsa !== undefined }, line, lines };
  };
}

function defaultOutOf(file: string, { raw, attach, add }: SigningFlags): string {
  const [detached, attached] = [signaturePathOf(file, raw), attachedPathOf(file)];
  const joinsAttached = add && (attach || !isNameTaken(detached));
  if (file === '-' || (joinsAttached && holdsItsSignature(file))) {
    return file;
  }
  return attach || (joinsAttached && isNameTaken(attached)) ? attached : detached;
}

function prepareNew(file: string, out: string, flags: SigningFlags): Output {
  if (out === '-' && process.stdout.isTTY) {
    throw usage('A signature is binary, and would garble the terminal. Name a file with --out.');
  }
  const kind = (flags.raw && RAW_SIGNATURE) || (flags.attach ? ATTACHED : SIGNATURE);
  const output = prepareOutput(out, kind, [file, ...credentialFilesOf(flags)]);
  if (flags.json && output.kind === 'standard output') {
    throw usage('--json and the signature cannot share standard output. Name a file with --out.');
  }
  return output;
}

/** Slips that would leave a later `verify` with another signature than the one that was meant. */
function checkIntent(file: string, { attach }: SigningFlags): void {
  const cure = `To join the signers of ${file}, use --add.`;
  if (isNamedAttached(file) && attach) {
    throw usage(`${cure} To wrap it in another .p7m, name that with --out.`);
  }
  if (isNamedAttached(file)) {
    warn(`${file} gets a separate signature, which verify then reads in place of its own. ${cure}`);
  }
  if (attach && file !== '-' && isNameTaken(signaturePathOf(file, false))) {
    warn(
      `"verify ${file}" still reads ${signaturePathOf(file, false)}. Verify the .p7m by its own name.`,
    );
  }
}

function checkAddable(file: string, out: string): void {
  if (out === '-') {
    throw usage('--add changes a signature in its file. Name that file with --out.');
  }
  if (!isNameTaken(out)) {
    const other = holdsItsSignature(file) ? file : signaturePathOf(file, false);
    const cure =
      other !== out && isNameTaken(other)
        ? `To join the signers of ${other}, in that file, leave out --out and --attach.`
        : 'The first signer leaves out --add.';
    throw new Failure('ENOENT', `There is no ${out} to add to. ${cure}`);
  }
  checkRewritable(out);
}

async function signRaw({ file, secretKey, context }: Job, output: Output): Promise<void> {
  const message = await readRawMessage(file);
  const role = context ? undefined : otherRoleOf(message);
  if (role) {
    throw usage(
      `A raw signature over ${nameOf(file)} could be passed off as ${role}, so it was not made. ` +
        'To sign it as a plain file, add --context, or leave out --raw.',
    );
  }
  const claim = { message, publicKey: getPublicKey(secretKey), context };
  await output.save(sign(message, secretKey, { context }), async (earlier) =>
    isRawSignatureOf(earlier, claim),
  );
}

async function signDetached(job: Job, output: Output): Promise<void> {
  const signature = await signAsDocument(job, findDocument(job.file));
  const publicKey = getPublicKey(job.secretKey);
  await stampAndSave(job, signature, (stamped) =>
    output.save(stamped, (earlier) => isSupersededBy(earlier, stamped, publicKey)),
  );
}

/** The file's start gives the length of all of it, so the document is read once more to be copied. */
function signAttached(job: Job, output: Output): Promise<void> {
  return withStoredInput(job.file, async (file) => {
    const { size } = file;
    const document = { size, chunks: () => chunksBetween(file, 0, size) };
    const signature = await signAsDocument(job, { size, source: chunksOfDocument(document) });
    await stampAndSave(job, signature, (stamped) =>
      output.save(attaching(document, stamped), () => isAttachedSuperseded(job, stamped)),
    );
  });
}

/** It may hold the only copy of an earlier version of the document. */
function isAttachedSuperseded({ out, secretKey }: Job, next: Uint8Array): Promise<boolean> {
  return withSignatureFile(
    out,
    async ({ signature }) =>
      (await isSupersededBy(signature, next, getPublicKey(secretKey))) &&
      hasSameDigest(signature, next),
  ).catch(() => false);
}

function addSigner(job: Job): Promise<void> {
  const { file, out, attach } = job;
  return withRewritableSignature(out, async ({ signature, document, replace }) => {
    if (!document && (attach || file === out)) {
      throw usage(`${out} holds no document. Name the document, and leave out --attach.`);
    }
    if (document && file !== out) {
      await about(out, () => checkIsSame(findDocument(file).source, document), NOT_VALID);
    }
    await checkSigningAgain(job, signature);
    const input = document
      ? { size: document.size, source: chunksOfDocument(document) }
      : findDocument(file);
    await stampAndSave(job, await signAsDocument(job, input, signature), replace);
  });
}

/** The earlier signature stays valid, so a second one cannot correct what that says. */
async function checkSigningAgain(job: Job, signature: Uint8Array): Promise<void> {
  const earlier = await claimsOfKey(signature, getPublicKey(job.secretKey));
  if (earlier.some(({ claimedDescription }) => claimedDescription !== job.description)) {
    throw usage(
      `This key has signed ${job.out} with another description, which would stay valid. ` +
        'Give the same one, or sign the document anew without --add.',
    );
  }
  if (earlier.length > 0) {
    warn(`This key has signed ${job.out} before. It counts as one signer.`);
  }
}

/** The signature is saved even if the authority fails. */
async function stampAndSave(
  { stamp }: Job,
  signature: Uint8Array,
  save: (signature: Uint8Array) => Promise<void>,
): Promise<void> {
  const cure =
    'The signature was written without a time-stamp. To add one, run picnic-pq timestamp on it.';
  let result = signature;
  try {
    result = stamp ? await stamp(signature).catch(adding(cure)) : signature;
  } finally {
    await save(result);
  }
}

async function signAsDocument(
  job: Job,
  { source, size }: ReturnType<typeof findDocument>,
  addTo?: Uint8Array,
): Promise<Uint8Array> {
  const { out, key, cert, secretKey, certificates, digest, description, cosignerKeys } = job;
  if (digest === undefined && !cosignerKeys && size !== undefined && size >= LONG_WAIT_BYTES) {
    mentionFasterDigest();
  }
  try {
    const terms = { certificates, digest, description, cosigner: cosignerKeys, addTo };
    return await signDocument(source, { secretKey, ...terms });
  } catch (error) {
    throw addTo && !hasCode(error, 'ERR_INVALID_KEY', 'ERR_KEY_USAGE')
      ? blamed(error, out, NOT_VALID)
      : blamed(error, cert?.join(', ') ?? key);
  }
}

let hasMentionedDigest = false;

/** Once, and only to a person. */
function mentionFasterDigest(): void {
  if (process.stderr.isTTY && !hasMentionedDigest) {
    hasMentionedDigest = true;
    printError('Tip: --digest kt256 is several times as fast, but only picnic-pq can verify it.');
  }
}
