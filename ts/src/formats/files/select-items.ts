/** Picks from a file the items that a caller needs, or says what it holds instead. */

import { toTextOrBytes } from '../../arguments/bytes.ts';
import { invalidKey, type PicnicError } from '../../errors.ts';
import { Reader, type Source, type Value } from '../der/reader.ts';
import { Budget } from '../limits.ts';
import { invalidFormat } from '../refusals.ts';
import { type Kind, LABELS, withArticle } from './item-kinds.ts';
import { type Item, itemsIn, kindOfContents } from './read-items.ts';

type Wanted = readonly [Kind, ...Kind[]];
type DerKind = 'certificate' | 'request' | 'revocation list' | 'signature';

/** Such a bundle is written as a signature without signers. */
export const P7B_CURE = 'If it is a .p7b bundle, convert it first: openssl pkcs7 -print_certs.';

/** The file's one item of a wanted kind. PEM blocks of other kinds are passed over. */
export function selectOne(
  input: unknown,
  name: string,
  wanted: Wanted,
  budget = new Budget(),
): Item {
  const [item, ...others] = selectAmong(itemsIn(input, name, budget), name, wanted);
  if (others.length > 0) {
    throw notJustOne(name, others.length + 1, `${item.label} blocks`);
  }
  return item;
}

export function notJustOne(name: string, count: number, items: string): PicnicError {
  return invalidFormat(`${name} holds ${count} ${items}. Pass just one.`);
}

/** The file's one value of a kind. It is a copy, so the caller's later changes do not reach it. */
export function readOne(input: unknown, name: string, kind: DerKind): Value {
  const budget = new Budget();
  return toValue(selectOne(toTextOrBytes(input, name), name, [kind], budget), kind, budget);
}

export interface Bundle {
  /** The blocks of a kind, each a copy. A file that is not PEM has just one item. */
  valuesOf(kind: DerKind): Value[];
}

/** A file with at least one item of the `wanted` kind, for a caller that also uses the others. */
export function readBundle(input: unknown, name: string, wanted: DerKind): Bundle {
  const budget = new Budget();
  const items = itemsIn(toTextOrBytes(input, name), name, budget);
  const main = selectAmong(items, name, [wanted]);
  const others = items.filter((item) => !main.includes(item));
  return {
    valuesOf(kind) {
      // A CRL must not be lost for having a label such as "CRL".
      const isOfKind = (item: Item) =>
        item.kind ? hasLabelOf(item, [kind]) : kindOfContents(item, budget) === kind;
      const chosen = [...(kind === wanted ? main : []), ...others.filter(isOfKind)];
      return chosen.map((item) => toValue(item, kind, budget));
    },
  };
}

function selectAmong(items: Item[], name: string, wanted: Wanted): [Item, ...Item[]] {
  // What is of no known kind goes to the reader, which can say what is wrong with it.
  const [first, ...rest] = items.filter((item) =>
    item.label === undefined
      ? item.kind === undefined || wanted.includes(item.kind)
      : hasLabelOf(item, wanted),
  );
  if (!first) {
    throw ofWrongKind(items, name, wanted);
  }
  return [first, ...rest];
}

function hasLabelOf({ label }: Item, kinds: readonly Kind[]): boolean {
  return kinds.some((kind) => (LABELS[kind] as readonly unknown[]).includes(label));
}

function toValue(item: Item, kind: DerKind, budget: Budget): Value {
  const what = withArticle(kind);
  if (item.form === 'json') {
    throw invalidFormat(`This is not ${what}: it is JSON.`);
  }
  const source: Source = { what, rules: kind === 'signature' ? 'BER' : 'DER', budget };
  const bytes = item.decode();
  const reader = new Reader(bytes, 0, bytes.length, source);
  const value = reader.take();
  if (!reader.isAtEnd) {
    throw value.damaged(
      'more follows where it should end. If files were joined, give each by itself',
    );
  }
  return value;
}

function ofWrongKind(items: Item[], name: string, wanted: Wanted): PicnicError {
  const [expected] = wanted;
  const holds = (...kinds: Kind[]) => items.some(({ kind }) => kind && kinds.includes(kind));
  if (expected === 'public key' && holds('secret key', 'encrypted secret key')) {
    return invalidKey('This is a secret key, where a public key belongs. Keep it private.');
  }
  if (expected === 'secret key' && holds('public key')) {
    return invalidKey('This is a public key, where a secret key belongs.');
  }
  const item = items[0] as Item;
  const found = kindOfContents(item);
  if (found === undefined || wanted.includes(found)) {
    return invalidFormat(
      `${name} is of the kind ${item.label}, where ${LABELS[expected][0]} belongs.`,
    );
  }
  // "The CSR is a certificate" would contradict itself.
  const subject = withArticle(expected).endsWith(name.replace(/^The/, '')) ? 'This' : name;
  const fault = `${subject} is ${withArticle(found)}, where ${withArticle(expected)} belongs.`;
  const mayBeBundle =
    found === 'signature' && ['certificate', 'revocation list'].includes(expected);
  return invalidFormat(mayBeBundle ? `${fault} ${P7B_CURE}` : fault);
}
