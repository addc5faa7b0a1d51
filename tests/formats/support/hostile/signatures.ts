import {
  appending,
  bytes,
  CERTIFICATE,
  edited,
  indefinite,
  nameOf,
  repeated,
  SEQUENCE,
  SET,
  SIGNATURE,
  tlv,
  valueAt,
} from '../der.ts';
import { signersOf } from '../timestamps.ts';
import { FULL, type Hostile, MIB, rekeyed, times } from './parts.ts';

const carrying = (signature: Uint8Array, ...certificates: Uint8Array[]) =>
  edited(signature, SIGNATURE.certificates, tlv(0xa0, ...certificates));
const withSigners = (signature: Uint8Array, ...signers: Uint8Array[]) =>
  edited(signature, SIGNATURE.signers, tlv(SET, ...signers));
/** It is well formed, so it is known to be false only once it has been checked in full. */
const forgery = (signature: Uint8Array, at: number) =>
  bytes(valueAt(signature, SIGNATURE.signer)).fill(at, 9000, 9002);

export const SIGNATURES: Hostile[] = [
  {
    name: 'a certificate with a name of 4 MiB',
    make: ({ signature, leaf }) =>
      carrying(signature, edited(leaf, CERTIFICATE.subject, nameOf('a'.repeat(4 * MIB)))),
    refusal: /4096 characters/,
  },
  {
    name: 'the same with 15 MiB of ", "',
    make: ({ signature, leaf }) =>
      carrying(signature, edited(leaf, CERTIFICATE.subject, nameOf(', '.repeat(7.5 * MIB)))),
    refusal: /4096 characters/,
  },
  {
    name: "32 keys under the signer's label",
    make: ({ signature, small }) => carrying(signature, ...times(32, (at) => rekeyed(small, at))),
  },
  {
    name: "32 forgeries of the signer's certificate",
    make: ({ unbound, leaf }) =>
      carrying(unbound, ...times(32, (at) => bytes(leaf).fill(at, 9000, 9002))),
  },
  {
    name: 'millions of certificates',
    make: ({ signature }) => carrying(signature, repeated('3000', FULL / 2)),
    refusal: /limit of values/,
  },
  {
    name: '4,400 unsigned attributes',
    make: ({ signature }) =>
      edited(signature, SIGNATURE.signer, appending(tlv(0xa1, repeated('300506012a3100', 4400)))),
  },
  {
    name: 'a signature value in 12,000 pieces',
    make: ({ signature }) =>
      edited(signature, SIGNATURE.signature, tlv(0x24, repeated('040100', 12_000))),
  },
  {
    name: 'millions of values of indefinite length',
    make: ({ signature }) =>
      indefinite(SEQUENCE, valueAt(signature, [0]), repeated('30800000', FULL / 4)),
    refusal: /limit of values/,
  },
  { name: 'deep nesting', make: () => repeated('3080', FULL / 2), refusal: /100 levels/ },
  {
    name: '16 copies of the signer',
    make: ({ signature }) =>
      withSigners(signature, ...times(16, () => signersOf(signature)).flat()),
  },
  {
    name: '16 forgeries of the signer',
    make: ({ signature }) => withSigners(signature, ...times(16, (at) => forgery(signature, at))),
  },
  {
    name: '16 of those under unknown labels',
    make: ({ unbound }) =>
      withSigners(
        unbound,
        ...times(16, (at) => edited(forgery(unbound, at), [1], tlv(0x80, Uint8Array.of(at)))),
      ),
  },
  {
    name: '16 of those, with 32 keys under their label',
    make: ({ signature, small }) =>
      withSigners(
        carrying(signature, ...times(32, (at) => rekeyed(small, at))),
        ...times(16, (at) => forgery(signature, at)),
      ),
  },
  {
    name: '16 copies, with 32 forged certificates',
    make: ({ unbound, leaf }) =>
      withSigners(
        carrying(unbound, ...times(32, (at) => bytes(leaf).fill(at, 9000, 9002))),
        ...times(16, () => signersOf(unbound)).flat(),
      ),
  },
  {
    name: 'millions of signers',
    make: ({ signature }) => withSigners(signature, repeated('3000', FULL / 2)),
    refusal: /limit of values/,
  },
];
