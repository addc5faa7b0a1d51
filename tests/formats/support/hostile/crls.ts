import { crlBy, entryWithSerial, manyEntries } from '../crls.ts';
import { CERTIFICATE, edited, extension, integer, pemOf, repeated, tlv, valueAt } from '../der.ts';
import { FULL, type Hostile, MIB, times } from './parts.ts';

const bundle = (lists: Uint8Array[]) => lists.map((list) => pemOf('X509 CRL', list)).join('');
const distinctExtensions = (count: number) => times(count, (at) => extension(`1.2.${at}`, ''));

export const CRLS: Hostile[] = [
  {
    name: 'a list of 250,000 entries with reasons',
    make: ({ issuer }) =>
      crlBy(issuer, { entries: [manyEntries(250_000, { reason: 'superseded' })] }),
  },
  {
    name: '250,000 of the shortest entries',
    make: ({ issuer }) => crlBy(issuer, { entries: [manyEntries(250_000, {}, 3)] }),
  },
  {
    name: 'the same with reasons',
    make: ({ issuer }) =>
      crlBy(issuer, { entries: [manyEntries(250_000, { reason: 'superseded' }, 3)] }),
  },
  {
    name: '700,000 of those without',
    make: ({ issuer }) => crlBy(issuer, { entries: [manyEntries(700_000, {}, 3)] }),
    refusal: /250,?000/,
  },
  {
    name: '250,000 entries for the certificate',
    make: ({ issuer, leaf }) => {
      const entry = entryWithSerial(valueAt(leaf, CERTIFICATE.serialNumber));
      return crlBy(issuer, { entries: [repeated(entry, 250_000)] });
    },
  },
  {
    name: '100,000 of the longest serial numbers',
    make: ({ issuer }) => crlBy(issuer, { entries: [manyEntries(100_000, {}, 127)] }),
  },
  {
    name: '1,000 entries of 1,000 extensions',
    make: ({ issuer }) => {
      const entries = [manyEntries(1000, { extensions: distinctExtensions(1000) })];
      return crlBy(issuer, { entries });
    },
    refusal: /limit of/,
  },
  {
    name: 'millions of empty entries',
    make: ({ issuer }) => crlBy(issuer, { entries: [repeated('3000', FULL / 2)] }),
    refusal: /damaged/,
  },
  {
    name: 'a list number of a megabyte',
    make: ({ issuer }) => {
      const extensions = [extension('2.5.29.20', tlv(2, repeated('01', MIB)))];
      return crlBy(issuer, { number: null, extensions });
    },
    refusal: /128 bytes for a number/,
  },
  {
    name: '200 forged lists',
    make: ({ issuer }) => {
      const list = crlBy(issuer, { number: 999 });
      return bundle(times(200, (at) => edited(list, [0, 5, 0, 0, 1, 0], integer(1000 + at))));
    },
    refusal: /200/,
  },
  {
    name: '200 copies of a genuine list',
    make: ({ issuer }) => bundle([crlBy(issuer)]).repeat(200),
    refusal: /200/,
  },
];
