/** What `--out` may replace: only an empty file, or one that is wholly of the kind being written. */

import { decodeText } from '../../formats/bytes.ts';
import { HEAD_BYTES, startsAsAttached } from '../../formats/cms/attached.ts';
import { type Kind, LABELS, withArticle } from '../../formats/files/item-kinds.ts';
import { isLedger } from '../../formats/x509/ledger.ts';
import { identify } from '../../keys/index.ts';
import { Failure } from '../failure.ts';
import { CONFIGURATION_TITLE } from './openssl-configuration.ts';
import { couldBeRawSignature } from './raw-signatures.ts';

export interface OutputKind {
  /** As in "a certificate". Without it, only an empty file is replaced. */
  readonly replaces?: string;
  /** Why an earlier one may have to be kept. It reads on from the file's name. */
  readonly worth?: string;
  /** If its start tells enough, as it may be of any size. */
  readonly tellingBytes?: number;
  /** The option that names it, if that is not `--out`. */
  readonly flag?: string;
  describes(file: Uint8Array, path: string): boolean;
}

function whollyOf(kind: Kind): OutputKind {
  const blocks = new RegExp(
    `-----BEGIN (${LABELS[kind].join('|')})-----[^-]*-----END \\1-----`,
    'g',
  );
  return {
    replaces: withArticle(kind),
    describes(file) {
      const kinds = identify(file);
      const text = decodeText(file);
      // Whatever stands beside PEM blocks would be lost with them.
      const hasMore = text.includes('-----BEGIN ') && text.replace(blocks, '').trim() !== '';
      return kinds.length > 0 && kinds.every((each) => each === kind) && !hasMore;
    },
  };
}

const SIGNATURES_WORTH = "may hold another key's or another file's signature, or a time-stamp";

export const CERTIFICATE = {
  ...whollyOf('certificate'),
  worth: "may hold someone else's certificate",
};
export const CSR = whollyOf('request');
const ANY_SIGNATURE = whollyOf('signature');
export const SIGNATURE: OutputKind = {
  ...ANY_SIGNATURE,
  worth: SIGNATURES_WORTH,
  describes: (file, path) => !startsAsAttached(file) && ANY_SIGNATURE.describes(file, path),
};
export const KEY: OutputKind = { describes: () => false };
export const EXTRACTED: OutputKind = { ...KEY, flag: '--extract' };

export const ATTACHED: OutputKind = {
  replaces: 'a document with its signature',
  worth: "may hold another document, another key's signature or a time-stamp",
  tellingBytes: HEAD_BYTES,
  describes: startsAsAttached,
};

export const CONFIGURATION: OutputKind = {
  replaces: 'a configuration that it wrote',
  describes: (file) => decodeText(file).startsWith(CONFIGURATION_TITLE),
};

export const RAW_SIGNATURE: OutputKind = {
  replaces: 'a raw signature whose name ends in .sig',
  worth: SIGNATURES_WORTH,
  describes: (file, path) => couldBeRawSignature(path, file),
};

/** `file` is undefined if it is larger than anything that the command writes. */
export function checkReplaceable(
  path: string,
  file: Uint8Array | undefined,
  kind: OutputKind,
): void {
  if (file && (file.length === 0 || kind.describes(file, path))) {
    return;
  }
  const orOwnKind = kind.replaces ? `, or one that is just ${kind.replaces}` : '';
  throw new Failure(
    'EEXIST',
    `${path} ${whatIsIn(file)}. Use another ${kind.flag ?? '--out'}: this replaces only an empty file${orOwnKind}.`,
  );
}

function whatIsIn(file: Uint8Array | undefined): string {
  if (file && isLedger(file)) {
    return "is a CA's ledger";
  }
  if (file && startsAsAttached(file)) {
    return 'holds a document with its signature';
  }
  const kinds = [...new Set(file && identify(file))];
  if (kinds.includes('key set')) {
    return 'holds a key set, which is never overwritten';
  }
  if (kinds.some((kind) => kind.includes('key'))) {
    return 'holds a key, and a key is never overwritten';
  }
  return kinds.length > 0 ? `holds ${kinds.map(withArticle).join(' and ')}` : 'is not empty';
}
