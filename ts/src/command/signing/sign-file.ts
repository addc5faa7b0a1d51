/** Signing one file with a key that is open, and storing the signature. */

import { type SignDocumentOptions, signDocument } from '../../document/index.ts';
import { chunksBetween } from '../../formats/cms/attached.ts';
import { otherRoleOf } from '../../formats/reserved-messages.ts';
import { getPublicKey, sign } from '../../index.ts';
import type { FileReport } from '../each-file.ts';
import { about, adding, blamed, hasCode, NOT_VALID, nameOf, usage } from '../failure.ts';
import type { CosignerFlags } from '../files/cosigner-keys.ts';
import {
  type Document,
  findDocument,
  isNamedForOther,
  readRawMessage,
} from '../files/documents.ts';
import type { Output } from '../files/output.ts';
import { isRawSignatureOf } from '../files/raw-signatures.ts';
import {
  attaching,
  checkIsSame,
  chunksOfDocument,
  withRewritableSignature,
} from '../files/signatures.ts';
import { withStoredInput } from '../io/random-access.ts';
import { printError, warn } from '../terminal/print.ts';
import type { Destination, DestinationFlags } from './destination.ts';
import { claimsOfKey, isAttachedSupersededBy, isSupersededBy } from './earlier-signatures.ts';
import type { Timestamper, TsaFlags } from './tsa.ts';

/** About two seconds with the default digest. */
const LONG_WAIT_BYTES = 2 ** 30;

export interface SigningFlags extends DestinationFlags, CosignerFlags, TsaFlags {
  key: string;
  passphraseFile?: string;
  cert?: string[];
  digest?: SignDocumentOptions['digest'];
  description?: string;
  context?: Uint8Array;
}

/** What is read once for all the files. */
interface Credentials {
  readonly secretKey: Uint8Array;
  readonly certificates: Uint8Array[] | undefined;
  readonly cosignerKeys: SignDocumentOptions['cosigner'];
  readonly timestamper: Timestamper | undefined;
}

interface Job extends SigningFlags, Credentials {
  readonly file: string;
  readonly out: string;
}

export async function signFile(
  file: string,
  { out, output }: Destination,
  flags: SigningFlags,
  credentials: Credentials,
): Promise<FileReport> {
  const job = { ...flags, ...credentials, file, out };
  const signAnew = flags.attach ? signAttached : signDetached;
  await (output ? (flags.raw ? signRaw : signAnew)(job, output) : addSigner(job));

  const signature = flags.tsa === undefined ? 'the signature' : 'the time-stamped signature';
  const what = output && flags.attach ? `the document and ${signature}` : signature;
  const line = `${flags.add ? 'Added' : 'Wrote'} ${what} to ${out}`;
  const lines = output?.kind === 'standard output' ? [] : [line];
  return { fields: { signature: out, stamped: flags.tsa !== undefined }, line, lines };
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
  await timestampAndSave(job, signature, (stamped) =>
    output.save(
      stamped,
      async (earlier) =>
        !isNamedForOther(job.out, job.file) && isSupersededBy(earlier, stamped, publicKey),
    ),
  );
}

/** The file's start gives the length of all of it, so the document is read once more to be copied. */
function signAttached(job: Job, output: Output): Promise<void> {
  return withStoredInput(job.file, async (file) => {
    const { size } = file;
    const document = { size, chunks: () => chunksBetween(file, 0, size) };
    const signature = await signAsDocument(job, { size, source: chunksOfDocument(document) });
    await timestampAndSave(job, signature, (stamped) =>
      output.save(attaching(document, stamped), () =>
        isAttachedSupersededBy(job.out, stamped, getPublicKey(job.secretKey)),
      ),
    );
  });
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
    await timestampAndSave(job, await signAsDocument(job, input, signature), replace);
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

/** The signature is saved even if the TSA fails. */
async function timestampAndSave(
  { timestamper }: Job,
  signature: Uint8Array,
  save: (signature: Uint8Array) => Promise<void>,
): Promise<void> {
  const cure =
    'The signature was written without a time-stamp. To add one, run picnic-pq timestamp on it.';
  let result = signature;
  try {
    result = timestamper ? await timestamper(signature).catch(adding(cure)) : signature;
  } finally {
    await save(result);
  }
}

async function signAsDocument(
  job: Job,
  { source, size }: Document,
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
