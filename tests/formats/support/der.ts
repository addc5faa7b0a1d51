/** Builds and edits encodings byte by byte, with no code in common with the package's reader. */

export const [INTEGER, BIT_STRING, OCTET_STRING, NULL, OID, UTF8] = [2, 3, 4, 5, 6, 12];
export const [SEQUENCE, SET] = [0x30, 0x31];

type Part = string | Uint8Array;

/** A string is hex. */
export const bytes = (...parts: Part[]): Uint8Array =>
  new Uint8Array(
    Buffer.concat(
      parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'hex') : part)),
    ),
  );

export function tlv(tag: number, ...parts: Part[]): Uint8Array {
  const contents = bytes(...parts);
  const hex = contents.length.toString(16);
  const digits = bytes(hex.length % 2 ? `0${hex}` : hex);
  const prefix = contents.length < 128 ? [tag] : [tag, 0x80 + digits.length];
  return bytes(Uint8Array.from(prefix), digits, contents);
}

export const indefinite = (tag: number, ...parts: Part[]) =>
  bytes(Uint8Array.of(tag, 0x80), ...parts, '0000');

export const repeated = (part: Part, count: number) =>
  new Uint8Array(Buffer.alloc(count * bytes(part).length, bytes(part)));

/** A value of DER, and what follows it. */
export function split(der: Uint8Array) {
  const digits = der[1] < 128 ? 0 : der[1] - 128;
  const length = digits ? Buffer.from(der.subarray(2, 2 + digits)).readUIntBE(0, digits) : der[1];
  const end = 2 + digits + length;
  return {
    whole: der.subarray(0, end),
    contents: der.subarray(2 + digits, end),
    rest: der.subarray(end),
  };
}

export function fieldsOf(der: Uint8Array): Uint8Array[] {
  const fields: Uint8Array[] = [];
  for (let rest = split(der).contents; rest.length > 0; rest = split(rest).rest) {
    fields.push(split(rest).whole);
  }
  return fields;
}

/** The value that `path` leads to. A negative index counts from the end. */
export const valueAt = (der: Uint8Array, path: number[]): Uint8Array =>
  path.reduce((value, index) => fieldsOf(value).at(index) as Uint8Array, der);

/** Replaces the value that `path` leads to, and mends the lengths around it. */
export function edited(
  der: Uint8Array,
  path: number[],
  change: Part | ((old: Uint8Array) => Part),
): Uint8Array {
  if (path.length === 0) {
    return bytes(typeof change === 'function' ? change(der) : change);
  }
  const fields = fieldsOf(der);
  const [index, ...inner] = path;
  return tlv(der[0], ...fields.with(index, edited(valueAt(der, [index]), inner, change)));
}

export const appending =
  (...parts: Part[]) =>
  (value: Uint8Array) =>
    tlv(value[0], split(value).contents, ...parts);

export function oid(dotted: string): Uint8Array {
  const [first, second, ...others] = dotted.split('.').map(Number);
  const digitsOf = (arc: number, flag = 0): number[] => [
    ...(arc < 128 ? [] : digitsOf(arc >> 7, 0x80)),
    (arc & 0x7f) | flag,
  ];
  const digits = [40 * first + second, ...others].flatMap((arc) => digitsOf(arc));
  return tlv(OID, Uint8Array.from(digits));
}

/** For a value that is not negative. */
export function integer(value: number | bigint): Uint8Array {
  const hex = value.toString(16);
  const digits = hex.length % 2 ? `0${hex}` : hex;
  return tlv(INTEGER, /^[0-7]/.test(digits) ? digits : `00${digits}`);
}

const digitsOfTime = (date: Date) => date.toISOString().slice(0, 19).replace(/\D/g, '');

/** Such as `.5` for `fraction`. */
export const generalizedTime = (date: Date, fraction = '') =>
  tlv(0x18, Buffer.from(`${digitsOfTime(date)}${fraction}Z`));

/** As RFC 5280 writes it. */
export const time = (date: Date) =>
  date.getUTCFullYear() < 2050
    ? tlv(0x17, Buffer.from(`${digitsOfTime(date).slice(2)}Z`))
    : generalizedTime(date);

export const sequence = (...parts: Part[]) => tlv(SEQUENCE, ...parts);

export const extension = (id: string, value: Part, { critical = false } = {}) =>
  sequence(oid(id), critical ? '0101ff' : '', tlv(OCTET_STRING, value));

export const attribute = (id: string, ...values: Part[]) => sequence(oid(id), tlv(SET, ...values));

export const commonName = (value: Part) => tlv(SET, tlv(SEQUENCE, '0603550403', value));
export const nameOf = (text: string) => tlv(SEQUENCE, commonName(tlv(UTF8, Buffer.from(text))));

export const pemOf = (label: string, der: Uint8Array) =>
  `-----BEGIN ${label}-----\n${Buffer.from(der)
    .toString('base64')
    .replace(/.{64}(?!$)/g, '$&\n')}\n-----END ${label}-----\n`;

/** Where the fields lie in a certificate of ours. */
export const CERTIFICATE = {
  version: [0, 0],
  serialNumber: [0, 1],
  issuer: [0, 3],
  notBefore: [0, 4, 0],
  subject: [0, 5],
  key: [0, 6],
  extensions: [0, 7, 0],
  signature: [2],
};

/** The same in a signature. */
export const SIGNATURE = {
  version: [1, 0, 0],
  digestAlgorithms: [1, 0, 1],
  certificates: [1, 0, 3],
  signers: [1, 0, -1],
  signer: [1, 0, -1, 0],
  signerVersion: [1, 0, -1, 0, 0],
  identifier: [1, 0, -1, 0, 1],
  digestAlgorithm: [1, 0, -1, 0, 2],
  attributes: [1, 0, -1, 0, 3],
  signature: [1, 0, -1, 0, 5],
};
