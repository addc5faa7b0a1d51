/** GeneralNames (RFC 5280, section 4.2.1.6): the other ways to name a subject. */

import { latin1, toHex } from '../../arguments/bytes.ts';
import type { Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readOid } from '../der/values.ts';
import { canonicalName } from './matching.ts';
import { type Name, readName } from './name.ts';

export const TAGS = {
  otherName: constructed(0),
  email: primitive(1),
  dns: primitive(2),
  x400Address: constructed(3),
  directoryName: constructed(4),
  ediPartyName: constructed(5),
  uri: primitive(6),
  ip: primitive(7),
  registeredId: primitive(8),
};

type Form = keyof typeof TAGS;
type TextForm = 'email' | 'dns' | 'uri';

export type GeneralName =
  | { readonly form: TextForm; readonly text: string }
  | { readonly form: 'directoryName'; readonly name: Name }
  | { readonly form: Exclude<Form, TextForm | 'directoryName'>; readonly bytes: Uint8Array };

const FORMS = new Map(Object.entries(TAGS).map(([form, tag]) => [tag, form as Form]));
const SCHEME_AND_HOST = /^[^/]*(\/\/[^/]*)?/;

export function readGeneralNames(value: Value, tag = SEQUENCE): GeneralName[] {
  return value.someItems(tag).map((item) => {
    const { length } = item.contents;
    if (length === 0 || (item.tag === TAGS.ip && length !== 4 && length !== 16)) {
      throw malformed(item);
    }
    return readGeneralName(item);
  });
}

/** Its length is not checked, since a name constraint's text may be empty and its address has a mask. */
export function readGeneralName(value: Value): GeneralName {
  const { tag, contents } = value;
  const form = FORMS.get(tag);
  switch (form) {
    case undefined:
      throw malformed(value);
    case 'email':
    case 'dns':
    case 'uri':
      value.source.budget.spendText(contents.length);
      if (contents.some((byte) => byte >= 0x80)) {
        throw malformed(value);
      }
      return { form, text: latin1(contents) };
    case 'directoryName':
      return { form, name: readName(value.unwrap()) };
    default:
      checkOpaqueName(value);
      return { form, bytes: contents };
  }
}

/** Equal for two names that are the same (sections 7.1 to 7.4). */
export function canonicalGeneralName(name: GeneralName): string {
  switch (name.form) {
    case 'directoryName':
      return `${name.form}:${canonicalName(name.name)}`;
    case 'dns':
    case 'email':
      return `${name.form}:${name.text.toLowerCase()}`;
    case 'uri':
      return `${name.form}:${name.text.replace(SCHEME_AND_HOST, (start) => start.toLowerCase())}`;
    default:
      return `${name.form}:${toHex(name.bytes)}`;
  }
}

/** Those of them that are distinguished names. */
export function readDirectoryNames(value: Value): Name[] {
  return readGeneralNames(value).flatMap((each) => ('name' in each ? [each.name] : []));
}

function checkOpaqueName(value: Value): void {
  const { tag } = value;
  if (tag === TAGS.registeredId) {
    readOid(value, tag);
  } else if (tag === TAGS.otherName) {
    value.fields(tag, (fields) => [readOid(fields.take()), fields.take(constructed(0)).unwrap()]);
  } else if (tag !== TAGS.ip) {
    value.someItems(tag);
  }
}

function malformed(name: Value): Error {
  return name.damaged('an alternative name is malformed');
}
