import {
  CERTIFICATE,
  commonName,
  edited,
  nameOf,
  OCTET_STRING,
  OID,
  pemOf,
  repeated,
  SEQUENCE,
  tlv,
  UTF8,
} from '../der.ts';
import { FULL, type Hostile, MIB, rekeyed, times } from './parts.ts';

const bundle = (der: Uint8Array, count: number) => pemOf('CERTIFICATE', der).repeat(count);
const withNames = (der: Uint8Array, name: Uint8Array) =>
  edited(edited(der, CERTIFICATE.subject, name), CERTIFICATE.issuer, name);
/** In place of all that it had, which may include that extension. */
const withExtension = (der: Uint8Array, id: string, value: Uint8Array) =>
  edited(
    der,
    CERTIFICATE.extensions,
    tlv(SEQUENCE, tlv(SEQUENCE, tlv(OID, id), '0101ff', tlv(OCTET_STRING, value))),
  );
const manyParts = (count: number) => tlv(SEQUENCE, repeated(commonName(tlv(UTF8, '41')), count));

export const CERTIFICATES: Hostile[] = [
  { name: '280 small certificates', make: ({ small }) => bundle(small, 280) },
  { name: '1,024 of those', make: ({ small }) => bundle(small, 1024), refusal: /limit of values/ },
  {
    name: '2,000 of those',
    make: ({ small }) => bundle(small, 2000),
    refusal: /1024 PEM blocks/,
  },
  { name: '200 whole certificates', make: ({ leaf }) => bundle(leaf, 200) },
  {
    name: 'a certificate of 15 MiB',
    make: ({ leaf }) => edited(leaf, CERTIFICATE.signature, tlv(3, new Uint8Array(15 * MIB))),
  },
  {
    name: 'a name of 24,000 empty parts',
    make: ({ small }) => withNames(small, tlv(SEQUENCE, repeated('3100', 24_000))),
    refusal: /limit of values/,
  },
  {
    name: '100 certificates with names of 2,000 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(2000)), 100),
    refusal: /1024 parts/,
  },
  {
    name: 'the same with 1,024 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(1024)), 100),
    refusal: /limit of/,
  },
  {
    name: 'one with names of 1,024 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(1024)), 1),
  },
  {
    name: '9 with names of control characters',
    make: ({ small }) => bundle(withNames(small, nameOf('\x01,'.repeat(2048))), 9),
  },
  {
    name: '100 of those',
    make: ({ small }) => bundle(withNames(small, nameOf('\x01,'.repeat(2048))), 100),
    refusal: /limit of names/,
  },
  {
    name: '9 with names that expand when compared',
    make: ({ small }) => bundle(withNames(small, nameOf('\ufdfa'.repeat(1365))), 9),
  },
  {
    name: "280 keys under the root's name",
    make: ({ small }) =>
      times(280, (at) => bundle(rekeyed(withNames(small, nameOf('R')), at), 1)).join(''),
  },
  {
    name: 'millions of purposes',
    make: ({ small }) =>
      withExtension(small, '551d25', tlv(SEQUENCE, repeated('06012a', FULL / 3))),
    refusal: /limit of values/,
  },
  {
    name: 'purposes of the longest arcs',
    make: ({ small }) =>
      withExtension(
        small,
        '551d25',
        tlv(SEQUENCE, repeated(tlv(OID, repeated('ff', 127), '01'), 550)),
      ),
  },
  {
    name: '12,000 alternative names',
    make: ({ small }) => withExtension(small, '551d11', tlv(SEQUENCE, repeated('820161', 12_000))),
  },
  {
    name: 'a serial number of a megabyte',
    make: ({ small }) => edited(small, CERTIFICATE.serialNumber, tlv(2, repeated('01', MIB))),
    refusal: /128 bytes for a number/,
  },
];
