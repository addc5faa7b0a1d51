/**
 * A cursor over ASN.1 values (X.690). It copies nothing, and looks inside a value only when it is
 * asked to. docs/internals/architecture.md says why no library does this.
 */

import type { PicnicError } from '../../errors.ts';
import { compareBytes } from '../bytes.ts';
import { Budget, beyondLimit } from '../limits.ts';
import { invalidFormat } from '../refusals.ts';
import { CONSTRUCTED } from './tags.ts';

const MAX_DEPTH = 100;

const LONG_TAG = 0x1f;
const CONTINUES = 0x80;
const INDEFINITE = -1;
const END_MARK_BYTES = 2;

/** Where values come from. */
export interface Source {
  /** What it should be, as in "a certificate". */
  readonly what: string;
  readonly budget: Budget;
  /** BER also allows indefinite and padded lengths, and strings in pieces. */
  readonly rules: 'DER' | 'BER';
}

/** For an input that has a budget of its own, which grows with `fileBytes`. */
export function newSource(what: string, rules: Source['rules'], fileBytes = 0): Source {
  return { what, rules, budget: new Budget(fileBytes) };
}

export function damaged({ what }: Source, fault: string): PicnicError {
  return invalidFormat(`This is not ${what}, or it is damaged: ${fault}.`);
}

/** The one value that `bytes` hold. */
export function readValue(bytes: Uint8Array, source: Source): Value {
  const reader = new Reader(bytes, 0, bytes.length, source);
  const value = reader.take();
  reader.end();
  return value;
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) {
    throw beyondLimit(`${MAX_DEPTH} levels of nesting`);
  }
}

/** For sorting, as DER sorts a SET OF. */
export function byEncoding(a: Value, b: Value): number {
  return compareBytes(a.encoded, b.encoded);
}

export class Value {
  constructor(
    readonly source: Source,
    private readonly bytes: Uint8Array,
    private readonly start: number,
    private readonly contentsStart: number,
    private readonly contentsEnd: number,
    private readonly end: number,
  ) {}

  get tag(): number {
    return this.bytes[this.start] as number;
  }

  /** With its tag and length, as it arrived. */
  get encoded(): Uint8Array {
    return this.bytes.subarray(this.start, this.end);
  }

  get contents(): Uint8Array {
    return this.bytes.subarray(this.contentsStart, this.contentsEnd);
  }

  damaged(fault: string): PicnicError {
    return damaged(this.source, fault);
  }

  expect(tag: number): this {
    if (this.tag !== tag) {
      throw this.damaged('a field is of the wrong type');
    }
    return this;
  }

  /** A cursor over the values inside, for a caller that may leave some unread. */
  open(tag: number): Reader {
    this.expect(tag);
    return new Reader(this.bytes, this.contentsStart, this.contentsEnd, this.source);
  }

  /** Runs `read` on the values inside, and refuses any that it leaves. */
  fields<Result>(tag: number, read: (fields: Reader) => Result): Result {
    const fields = this.open(tag);
    const result = read(fields);
    fields.end();
    return result;
  }

  /** The members of a SEQUENCE OF or a SET OF. */
  items(tag: number): Value[] {
    const reader = this.open(tag);
    const items: Value[] = [];
    while (!reader.isAtEnd) {
      items.push(reader.take());
    }
    return items;
  }

  /** The same for a list of SIZE (1..MAX). */
  someItems(tag: number): Value[] {
    const items = this.items(tag);
    if (items.length === 0) {
      throw this.damaged('a list is empty');
    }
    return items;
  }

  /** The value under this explicit tag. */
  unwrap(): Value {
    return this.fields(this.tag | CONSTRUCTED, (fields) => fields.take());
  }

  /** The same value, under other rules. */
  as(rules: Source['rules'], what = this.source.what): Value {
    const source = { what, rules, budget: this.source.budget };
    return new Reader(this.bytes, this.start, this.end, source).take();
  }
}

export class Reader {
  readonly #bytes: Uint8Array;
  readonly #end: number;
  readonly #source: Source;
  #at: number;

  constructor(bytes: Uint8Array, start: number, end: number, source: Source) {
    this.#bytes = bytes;
    this.#at = start;
    this.#end = end;
    this.#source = source;
  }

  get isAtEnd(): boolean {
    return this.#at === this.#end;
  }

  get position(): number {
    return this.#at;
  }

  /**
   * Moves into the next value, which may go on past these bytes. Gives the length of its contents,
   * or undefined if an end mark ends them.
   */
  enter(tag: number): number | undefined {
    const isExpected = this.#bytes[this.#at] === tag;
    const length = this.#readHeader();
    if (!isExpected) {
      throw damaged(this.#source, 'a field is of the wrong type');
    }
    return length === INDEFINITE ? undefined : length;
  }

  /** Moves past an end mark, if one is next. */
  takeEndMark(): boolean {
    const isNext = this.#bytes[this.#at] === 0 && this.#bytes[this.#at + 1] === 0;
    if (isNext) {
      this.#skip(END_MARK_BYTES);
    }
    return isNext;
  }

  /** The next value, which must have `tag` if one is given. */
  take(tag?: number): Value {
    if (this.isAtEnd) {
      throw damaged(this.#source, 'a field is missing');
    }
    const start = this.#at;
    const length = this.#readHeader();
    const contentsStart = this.#at;
    const contentsEnd = length === INDEFINITE ? this.#skipToEndMark() : this.#skip(length);
    const value = new Value(this.#source, this.#bytes, start, contentsStart, contentsEnd, this.#at);
    return tag === undefined ? value : value.expect(tag);
  }

  /** The next value, if there is one and it has `tag`, or any tag if none is given. */
  optional(tag?: number): Value | undefined {
    const isThere = !this.isAtEnd && (tag === undefined || this.#bytes[this.#at] === tag);
    return isThere ? this.take() : undefined;
  }

  end(): void {
    if (!this.isAtEnd) {
      throw damaged(this.#source, 'more follows where it should end');
    }
  }

  /** Moves to the contents, and gives their length. */
  #readHeader(): number {
    this.#source.budget.spendValue();
    const tag = this.#readByte();
    if ((tag & ~CONSTRUCTED) === 0) {
      throw damaged(this.#source, 'an end mark stands where a value belongs');
    }
    if ((tag & LONG_TAG) === LONG_TAG) {
      this.#skipTagNumber();
    }
    const first = this.#readByte();
    if (first < CONTINUES) {
      return first;
    }
    if (first === CONTINUES && this.#source.rules === 'BER' && tag & CONSTRUCTED) {
      return INDEFINITE;
    }
    return this.#readLongLength(first - CONTINUES);
  }

  /** Section 8.1.2.4. No field that we read has such a tag, but one that we pass over may. */
  #skipTagNumber(): void {
    let byte = this.#readByte();
    if (byte === CONTINUES || byte < LONG_TAG) {
      throw damaged(this.#source, 'a tag is padded');
    }
    while (byte & CONTINUES) {
      byte = this.#readByte();
    }
  }

  /** Sections 8.1.3.5 and 10.1. */
  #readLongLength(digits: number): number {
    let length = 0;
    for (let digit = 0; digit < digits; digit++) {
      length = 256 * length + this.#readByte();
    }
    const isShortest = length >= CONTINUES && length >= 256 ** (digits - 1);
    if (digits === 0 || digits === CONTINUES - 1 || (this.#source.rules === 'DER' && !isShortest)) {
      throw damaged(this.#source, `a length is not as ${this.#source.rules} writes it`);
    }
    return length;
  }

  /** Section 8.1.3.6. Moves past the two zeros that end the value, and says where they start. */
  #skipToEndMark(): number {
    for (let depth = 1; depth > 0; ) {
      if (this.takeEndMark()) {
        depth--;
        continue;
      }
      const length = this.#readHeader();
      if (length === INDEFINITE) {
        checkDepth(++depth);
      } else {
        this.#skip(length);
      }
    }
    return this.#at - END_MARK_BYTES;
  }

  #readByte(): number {
    return this.#bytes[this.#skip(1) - 1] as number;
  }

  #skip(length: number): number {
    if (length > this.#end - this.#at) {
      throw damaged(this.#source, 'it is cut short');
    }
    this.#at += length;
    return this.#at;
  }
}
