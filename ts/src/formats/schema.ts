import { AsnProp } from '@peculiar/asn1-schema';

type Field = Parameters<typeof AsnProp>[0];

/** Declares the fields of a SEQUENCE, in order, without the library's decorator syntax. */
export function declareSequence<Value extends object>(
  type: new () => Value,
  fields: { [Name in keyof Value]-?: Field },
): void {
  for (const [name, field] of Object.entries<Field>(fields)) {
    AsnProp(field)(type.prototype, name);
  }
}
