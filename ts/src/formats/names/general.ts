/** GeneralNames (RFC 5280, section 4.2.1.6): the other ways to name a subject. */

import type { Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readOid } from '../der/values.ts';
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

/** Checks the form of each. */
export function readGeneralNames(value: Value): Value[] {
  return value.someItems(SEQUENCE).map((name) => {
    if (!isWellFormed(name)) {
      throw name.damaged('an alternative name is malformed');
    }
    return name;
  });
}

/** Those of them that are distinguished names. */
export function readDirectoryNames(value: Value): Name[] {
  return readGeneralNames(value)
    .filter(({ tag }) => tag === TAGS.directoryName)
    .map((name) => readName(name.unwrap()));
}

function isWellFormed(name: Value): boolean {
  const { tag, contents } = name;
  switch (tag) {
    case TAGS.email:
    case TAGS.dns:
    case TAGS.uri:
      name.source.budget.spendText(contents.length);
      return contents.length > 0 && contents.every((byte) => byte < 0x80);
    case TAGS.ip:
      return contents.length === 4 || contents.length === 16;
    case TAGS.directoryName:
      readName(name.unwrap());
      return true;
    case TAGS.registeredId:
      return readOid(name, tag) !== '';
    case TAGS.otherName:
      return name.fields(tag, (fields) => {
        readOid(fields.take());
        fields.take(constructed(0)).unwrap();
        return true;
      });
    case TAGS.x400Address:
    case TAGS.ediPartyName:
      return name.items(tag).length > 0;
    default:
      return false;
  }
}
