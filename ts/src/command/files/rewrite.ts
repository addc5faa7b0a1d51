/** A file that a command changes in place: a signature, a CRL or a secret key. */

import type { BigIntStats } from 'node:fs';
import { decodeText } from '../../formats/bytes.ts';
import { OID } from '../../formats/der/tags.ts';
import { type Kind, LABELS, withArticle } from '../../formats/files/item-kinds.ts';
import { type Block, pemBlocks, textOf, toPem } from '../../formats/files/pem.ts';
import { selectOne } from '../../formats/files/select-items.ts';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { about, Failure, nameOf, usage } from '../failure.ts';
import { rewriteFile } from '../io/compare-and-swap.ts';
import { readSmallFile, statInput } from '../io/input.ts';
import { warn } from '../terminal/print.ts';

type PemKind = Exclude<Kind, 'key set'>;
type Kinds = readonly [PemKind, ...PemKind[]];

export interface Rewrite {
  /** The file as it was. The caller wipes it, if it may hold a key. */
  readonly bytes: Uint8Array;
  readonly stats: BigIntStats;
  /** Puts this in the old item's place and form. It fails if the file has changed meanwhile. */
  replace(der: Uint8Array, kind?: PemKind): Promise<void>;
}

/** What follows a BEGIN line: its end, written out or not, and any indent. */
const LINE_SEPARATOR = /^(?:\s|\\[rn])*/;

export function checkRewritable(path: string): BigIntStats {
  const stats = statInput(path);
  if (path === '-' || !stats.isFile()) {
    throw usage(`Cannot rewrite ${nameOf(path)}: it is not a named, regular file.`);
  }
  return stats;
}

/** The file must hold exactly one item of these kinds. */
export function openToRewrite(path: string, kinds: Kinds): Promise<Rewrite> {
  const stats = checkRewritable(path);
  return about(path, async () => {
    const bytes = await readSmallFile(path, withArticle(kinds[0]));
    return {
      bytes,
      stats,
      async replace(der, kind = kinds[0]) {
        const inSameForm = withItemReplaced(bytes, kinds, der, kind);
        const data = inSameForm ?? Buffer.from(toPem(LABELS[kind][0], der));
        try {
          checkReadable(path, data);
          await rewriteFile(path, data, stats, { isSecret: kind === 'secret key' });
        } finally {
          data.fill(0);
        }
        if (!inSameForm) {
          warn(`${path} was neither PEM nor DER, and is now PEM.`);
        }
        warnOfOtherNames(path, stats);
      },
    };
  });
}

export function warnOfOtherNames(path: string, { nlink }: BigIntStats): void {
  if (nlink > 1) {
    warn(`${path} had other names (hard links), which still hold the earlier version.`);
  }
}

/** As PEM, or among other text, a file can outgrow a limit that its DER keeps. */
function checkReadable(path: string, { length }: Uint8Array): void {
  if (length > MAX_ENCODED_BYTES) {
    throw new Failure(
      'ERR_INVALID_FORMAT',
      `${path} would grow past ${MAX_ENCODED_BYTES / 2 ** 20} MiB, and could then not be read, ` +
        'so it is left as it was. As DER, and by itself, it is smaller.',
    );
  }
}

/** Undefined if the file is neither PEM nor DER. */
function withItemReplaced(
  file: Uint8Array,
  kinds: Kinds,
  der: Uint8Array,
  kind: PemKind,
): Buffer | undefined {
  const item = selectOne(file, 'It', kinds);
  if (item.label !== undefined) {
    const block = pemBlocks(decodeText(file), 'It').find(({ label }) => label === item.label);
    const labels: readonly string[] = LABELS[kind];
    const pem = toPem(labels.includes(item.label) ? item.label : LABELS[kind][0], der);
    return withBlockReplaced(file, block as Block, pem);
  }
  // The same in base64 or hex has no byte as low as the tag of an OID.
  const isDer = item.form === 'der' && file.includes(OID);
  return isDer ? Buffer.from(der) : undefined;
}

/** Every other byte stays as it is, whatever the text's encoding. */
function withBlockReplaced(file: Uint8Array, block: Block, pem: string): Buffer {
  const separator = LINE_SEPARATOR.exec(block.body)?.[0] ?? '';
  const before = textOf(block);
  const after = pem.trimEnd().replaceAll('\n', separator);
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const asBytes = (text: string) => encodeLike(bytes, text).toString('latin1');
  return Buffer.from(
    bytes.toString('latin1').replaceAll(asBytes(before), asBytes(after)),
    'latin1',
  );
}

/** The reverse of `decodeText`: UTF-8, unless the file starts with a byte order mark of UTF-16. */
function encodeLike(file: Buffer, text: string): Buffer {
  switch (file.toString('hex', 0, 2)) {
    case 'fffe':
      return Buffer.from(text, 'utf16le');
    case 'feff':
      return Buffer.from(text, 'utf16le').swap16();
    default:
      return Buffer.from(text);
  }
}
