import type { Name } from '@peculiar/asn1-x509';
import { checkNameSize } from './names.ts';

/** Equal for names that differ only in letter case, spacing or encoding (RFC 5280, section 7.1). */
export function canonicalName(name: Name): string {
  return JSON.stringify(canonicalParts(name));
}

/** Tools disagree on which end of a name comes first, so either does where that is unambiguous. */
export function isExpectedName(name: Name, expected: Name): boolean {
  const types = Array.from(expected).flatMap((part) => Array.from(part, ({ type }) => type));
  const orders = [canonicalParts(expected)];
  if (new Set(types).size === types.length) {
    orders.push(canonicalParts(expected).reverse());
  }
  return orders.some((parts) => JSON.stringify(parts) === canonicalName(name));
}

function canonicalParts(name: Name): string[][] {
  checkNameSize(name);
  return Array.from(name, (part) =>
    Array.from(part, ({ type, value }) => {
      const text = value
        .toString()
        .normalize('NFC')
        .toLowerCase()
        .split(' ')
        .filter(Boolean)
        .join(' ');
      return `${type}${value.anyValue === undefined ? '=' : '#'}${text}`;
    }).sort(),
  );
}
