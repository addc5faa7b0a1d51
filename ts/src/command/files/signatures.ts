/** Signature files, which may hold their document, and then be of any size. */

import { existsSync } from 'node:fs';
import { join } from '../../arguments/bytes.ts';
import { findAttached } from '../../document/attached.ts';
import { readDetachedSignature } from '../../document/detached-signature.ts';
import { digestsOf } from '../../document/digest.ts';
import type { DocumentSource } from '../../document/index.ts';
import { withReader } from '../../document/source.ts';
import { equalBytes } from '../../formats/bytes.ts';
import {
  type Attached,
  HEAD_BYTES,
  inMemory,
  type RandomAccess,
  readAttached,
  startsAsAttached,
} from '../../formats/cms/attached.ts';
import { encodeAround, partsOf } from '../../formats/cms/signed-data.ts';
import { SEQUENCE } from '../../formats/der/tags.ts';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { PicnicError } from '../../index.ts';
import { identify } from '../../keys/index.ts';
import { about } from '../failure.ts';
import { rewriteFile } from '../io/compare-and-swap.ts';
import {
  findInput,
  type Input,
  isPipeOrDevice,
  peek,
  readSmallInput,
  statInput,
} from '../io/input.ts';
import type { Producer } from '../io/new-files.ts';
import { producing, withSpool, withStoredInput } from '../io/random-access.ts';
import { withProgress } from '../terminal/progress.ts';
import { readStartOf } from './output.ts';
import { checkRewritable, openToRewrite, warnOfOtherNames } from './rewrite.ts';

type StoredDocument = Pick<Attached, 'size' | 'chunks'>;

export interface SignatureFile {
  readonly signature: Uint8Array;
  readonly document?: StoredDocument;
}

interface RewritableSignature extends SignatureFile {
  /** It keeps the file's document, and fails if the file has changed meanwhile. */
  replace(signature: Uint8Array): Promise<void>;
}

export function attachedPathOf(path: string): string {
  return `${path}.p7m`;
}

/** One that was kept from replacement has a number too. */
export function isNamedAttached(path: string): boolean {
  return /\.p7m(\.\d+)?$/i.test(path);
}

/** Whether a file that is named as a document is a `.p7m`, or may be one that comes through a pipe. */
export function holdsItsSignature(path: string): boolean {
  if (path === '-' || isPipeOrDevice(path)) {
    return path === '-' || !existsSync(`${path}.p7s`);
  }
  return isNamedAttached(path) || startsAttached(path);
}

function startsAttached(path: string): boolean {
  const start = statInput(path).isFile() ? readStartOf(path, HEAD_BYTES) : new Uint8Array();
  const isAttached = startsAsAttached(start);
  start.fill(0);
  return isAttached;
}

export function chunksOfDocument({ chunks, size }: StoredDocument): AsyncIterable<Uint8Array> {
  return withProgress(chunks(), size);
}

/** A small file that is no signature is left for `use` to refuse. */
export async function withSignatureFile<Result>(
  path: string,
  use: (file: SignatureFile) => Promise<Result>,
  readSmall = (input: Input) => readSmallInput(input, 'a signature'),
): Promise<Result> {
  const input = findInput(path);
  const { size } = input;
  const open = (document: Attached) => use({ signature: document.signature, document });
  const openStored = async (file: RandomAccess) => open((await findAttached(file)) as Attached);
  if (path !== '-' && size !== undefined && size > MAX_ENCODED_BYTES && startsAttached(path)) {
    return withStoredInput(path, openStored);
  }
  const piped = path === '-' || size === undefined ? await peek(input, HEAD_BYTES) : undefined;
  if (piped && startsAsAttached(piped.start)) {
    return withSpool(producing(piped.whole.chunks), openStored);
  }
  piped?.start.fill(0);
  const bytes = await readSmall(piped?.whole ?? input);
  const document = await documentIn(bytes);
  return document ? open(document) : use({ signature: bytes });
}

function documentIn(file: Uint8Array): Promise<Attached | undefined> {
  const isText = file[0] !== SEQUENCE && identify(file).join() === 'signature';
  return (isText ? findAttached : readAttached)(inMemory(file));
}

export async function withRewritableSignature<Result>(
  path: string,
  use: (file: RewritableSignature) => Promise<Result>,
): Promise<Result> {
  const stats = checkRewritable(path);
  if (!startsAttached(path)) {
    const { bytes, replace } = await openToRewrite(path, ['signature']);
    const document = await about(path, () => documentIn(bytes));
    // As text, it is rewritten whole and with its document, in the form that it has.
    return use({ signature: bytes, replace, ...(document && { document }) });
  }
  return about(path, () =>
    withSignatureFile(path, (file) =>
      use({
        ...file,
        async replace(signature) {
          await rewriteFile(path, attaching(file.document as StoredDocument, signature), stats);
          warnOfOtherNames(path, stats);
        },
      }),
    ),
  );
}

export function attaching(document: StoredDocument, signature: Uint8Array): Producer {
  const { signedData } = readDetachedSignature(signature);
  const [head, tail] = encodeAround(partsOf(signedData), document.size);
  return async (write) => {
    await write(join(head));
    await producing(chunksOfDocument(document))(write);
    await write(join(tail));
  };
}

export async function checkIsSame(source: DocumentSource, document: StoredDocument): Promise<void> {
  const digestOf = async (each: DocumentSource) =>
    (await withReader(each, (reader) => digestsOf(reader, ['KT256'], {}))).get(
      'KT256',
    ) as Uint8Array;
  if (!equalBytes(await digestOf(source), await digestOf(chunksOfDocument(document)))) {
    throw new PicnicError(
      'ERR_DOCUMENT_CHANGED',
      'The document in it is not the same as the one beside it.',
    );
  }
}
