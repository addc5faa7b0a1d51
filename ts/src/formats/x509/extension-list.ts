/** The list of extensions that certificates, CRLs and time-stamp tokens share. */

import { readValue, type Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readOctets, readOid, takeFlag } from '../der/values.ts';
import { flag, octets, oid, type Pieces, sequence, tagged } from '../der/writer.ts';

export const AUTHORITY_KEY_IDENTIFIER = '2.5.29.35';

/** RFC 5280, section 4.1. Most extensions are never looked into. */
export class ExtensionList {
  readonly #byId = new Map<string, { isCritical: boolean; item: Value; read(): Value }>();

  constructor(list: Value | undefined, tag = SEQUENCE) {
    for (const item of list?.someItems(tag) ?? []) {
      item.fields(SEQUENCE, (fields) => {
        const id = readOid(fields.take());
        const isCritical = takeFlag(fields);
        const contents = readOctets(fields.take());
        if (this.#byId.has(id)) {
          throw item.damaged(`it has the extension ${id} twice`);
        }
        this.#byId.set(id, { isCritical, item, read: () => readValue(contents, item.source) });
      });
    }
  }

  /** Each extension as it arrived, by its OID. */
  encodings(): Map<string, Pieces> {
    return new Map(Array.from(this.#byId, ([id, { item }]) => [id, [item.encoded]]));
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  isCritical(id: string): boolean {
    return this.#byId.get(id)?.isCritical === true;
  }

  decoded<Result>(id: string, decode: (value: Value) => Result): Result | undefined {
    const extension = this.#byId.get(id);
    return extension && decode(extension.read());
  }

  /** One that must be obeyed and is not `known`. Those in `binding` must be, critical or not. */
  firstUnsupported(known: readonly string[], binding: readonly string[] = []): string | undefined {
    for (const [id, { isCritical }] of this.#byId) {
      if (isCritical ? !known.includes(id) : binding.includes(id)) {
        return id;
      }
    }
    return undefined;
  }

  /** Section 4.2.1.1. It only guides a search, so the issuer's name and serial are not needed. */
  issuerKeyIdentifier(): Uint8Array | undefined {
    return this.decoded(AUTHORITY_KEY_IDENTIFIER, (value) =>
      value.fields(SEQUENCE, (fields) => {
        const identifier = fields.optional(primitive(0));
        fields.optional(constructed(1));
        fields.optional(primitive(2));
        return identifier?.contents;
      }),
    );
  }
}

export function writeExtension(id: string, value: Pieces, { isCritical = false } = {}): Pieces {
  return sequence(oid(id), isCritical ? flag(true) : undefined, octets(value));
}

export function writeIssuerKeyIdentifier(identifier: Uint8Array): Pieces {
  return writeExtension(AUTHORITY_KEY_IDENTIFIER, sequence(tagged(primitive(0), identifier)));
}
