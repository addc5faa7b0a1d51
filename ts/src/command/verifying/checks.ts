/** The two ways to check one file's signature: as CMS, or raw. */

import {
  type DocumentSource,
  type RequiredSigner,
  readSignature,
  type VerifiedDocument,
  type VerifyDocumentOptions,
  verifyDocument,
} from '../../document/index.ts';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { PicnicError } from '../../index.ts';
import { identify } from '../../keys/index.ts';
import { type Failure, nameOf, usage } from '../failure.ts';
import { readPublicCosigners } from '../files/cosigner-keys.ts';
import { findDocument, readRawMessage } from '../files/documents.ts';
import { couldBeRawSignature, isRawSignatureOf } from '../files/raw-signatures.ts';
import {
  checkIsSame,
  chunksOfDocument,
  isNamedAttached,
  type SignatureFile,
  withSignatureFile,
} from '../files/signatures.ts';
import { readTrustStore, type TrustFlags } from '../files/trust-store.ts';
import { type Input, readSmallFile, readUpTo } from '../io/input.ts';
import type { Extraction } from './extraction.ts';
import { NO_EVIDENCE, reachingVerdict, type Verdict } from './verdict.ts';

export interface CheckFlags extends TrustFlags {
  key?: string[];
  subject?: string[];
  cosigner?: string[];
  at?: Date;
  revocationAt?: VerifyDocumentOptions['revocationAt'];
}

/** The paths are the same for a file that holds its own signature. */
type Check = (file: string, signaturePath: string) => Promise<Verdict>;

export async function documentCheck(
  publicKeys: Uint8Array[] | undefined,
  flags: CheckFlags,
  extraction: Extraction | undefined,
): Promise<Check> {
  const { key, subject, at, revocationAt } = flags;
  const required: RequiredSigner[] | undefined = key
    ? publicKeys?.map((publicKey) => ({ publicKey }))
    : subject?.map((name) => ({ subject: name }));
  const requiredFlags =
    key?.map((path) => `--key ${nameOf(path)}`) ?? subject?.map((name) => `--subject "${name}"`);
  const terms: VerifyDocumentOptions = {
    trust: await readTrustStore(flags, publicKeys),
    require: required,
    cosigner: flags.cosigner && (await readPublicCosigners(flags.cosigner)),
    at,
    revocationAt,
  };

  return async (file, path) => {
    const beside = file === path ? undefined : findDocument(file).source;

    async function check({ signature, document }: SignatureFile): Promise<VerifiedDocument> {
      const verify = (source: DocumentSource) => verifyDocument(source, signature, terms);
      if (document) {
        if (beside) {
          await checkIsSame(beside, document);
        }
        const chunks = chunksOfDocument(document);
        return extraction ? extraction.giveOutAfter(chunks, verify) : verify(chunks);
      }
      if (couldBeRawSignature(path, signature)) {
        throw invalidFormat('It is not a CMS signature. If it is a raw one, add --raw.');
      }
      if (beside && !extraction) {
        return verify(beside);
      }
      if (isNamedAttached(path)) {
        // This says what is wrong with it, unless it is a sound detached signature.
        readSignature(signature);
      }
      throw extraction
        ? usage(`--extract needs a .p7m, and ${nameOf(path)} holds no document.`)
        : noSignatureFor(file);
    }

    // A pipe is only guessed to hold a .p7m. If it is empty or large, its signature was forgotten.
    const readGuess = async (input: Input) =>
      (await readUpTo(input, MAX_ENCODED_BYTES)) ?? new Uint8Array();
    const read = beside || isNamedAttached(path) ? undefined : readGuess;
    const verified = await reachingVerdict(
      path,
      () => withSignatureFile(path, check, read),
      requiredFlags,
    );
    const { signers = [verified], uncheckedSigners } = verified;
    return { signers, uncheckedSigners };
  };
}

export function rawCheck(keys: Uint8Array[], context: Uint8Array | undefined): Check {
  return (file, path) =>
    reachingVerdict(path, async () => {
      const signature = await readSmallFile(path, 'a signature');
      const message = await readRawMessage(file);
      const publicKey = keys.find((key) =>
        isRawSignatureOf(signature, { message, publicKey: key, context }),
      );
      if (publicKey) {
        return { signers: [{ publicKey: publicKey.slice(), evidence: NO_EVIDENCE }] };
      }
      if (identify(signature).includes('signature')) {
        throw invalidFormat('It is a CMS signature, so leave out --raw.');
      }
      const whose = keys.length > 1 ? "any of these keys'" : "this key's";
      throw new PicnicError(
        'ERR_BAD_SIGNATURE',
        `It is not ${whose} signature on ${nameOf(file)}, with this --context.`,
      );
    });
}

export function noSignatureFor(file: string): Failure {
  return usage(`To verify ${nameOf(file)}, name its signature with --signature. It is not a .p7m.`);
}
