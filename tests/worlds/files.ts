/** Turns a world into real files, in an order and encodings that a seed chooses. */

import { createHash } from 'node:crypto';
import { type KeyPair, keygen } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import { crlBy, entryWithSerial } from '../formats/support/crls.ts';
import { DAY } from '../formats/support/days.ts';
import {
  extension,
  generalizedTime,
  integer,
  nameOf,
  OCTET_STRING,
  oid,
  pemOf,
  SET,
  sequence,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import { AS_CA, certify, picnicKey } from '../formats/support/holders.ts';
import {
  attaching,
  imprintOf,
  purposes,
  signatureValueOf,
  signersOf,
  TIME_STAMPING,
  tokenBy,
} from '../formats/support/timestamps.ts';
import { sampleBytes, utf8, withBitsFlipped } from '../support/helpers.ts';
import type { Random } from './random.ts';
import type { Certificate, Crl, File, Signer, World } from './world.ts';

export const DOCUMENT = utf8('Pay 10 to Alice');

const NOW = 1000 * Math.floor(Date.now() / 1000);
export const dateOf = (days: number) => new Date(NOW + days * DAY);

const keyPairs = new Map<string, KeyPair>();

export function keysOf(name: string): KeyPair {
  if (!keyPairs.has(name)) {
    keyPairs.set(name, keygen('picnic-L1-full', { seed: sampleBytes(name, 32) }));
  }
  return keyPairs.get(name);
}

const labelOf = (key: string) =>
  createHash('sha1')
    .update(tlv(OCTET_STRING, keysOf(key).publicKey))
    .digest();
const namingKey = (key: string) => extension('2.5.29.35', sequence(tlv(0x80, labelOf(key))));

/** Whoever signs in this name. Only the subject of its certificate is read. */
function issuerOf({ issuer, signingKey }: Certificate | Crl) {
  const fields = sequence(...Array(5).fill('0500'), nameOf(issuer));
  return { key: picnicKey(keysOf(signingKey)), certificate: sequence(fields) };
}

const encodings = new WeakMap<object, Uint8Array>();

/** Each is signed once, so that it has the same bytes wherever it stands. */
export function derOf(item: Certificate | Crl): Uint8Array {
  if (!encodings.has(item)) {
    encodings.set(item, 'entries' in item ? encodeCrl(item) : encodeCertificate(item));
  }
  return encodings.get(item);
}

function encodeCertificate(certificate: Certificate): Uint8Array {
  const { subject, key, role, serial, claimedKey, from, to } = certificate;
  const extensions = [
    extension('2.5.29.14', tlv(OCTET_STRING, labelOf(key))),
    namingKey(claimedKey),
    ...{ ca: [AS_CA], signer: [], tsa: [purposes([TIME_STAMPING])] }[role],
  ];
  const terms = {
    extensions,
    serial: integer(serial),
    notBefore: dateOf(from),
    notAfter: dateOf(to),
  };
  return certify(subject, picnicKey(keysOf(key)), issuerOf(certificate), terms).certificate;
}

function encodeCrl(crl: Crl): Uint8Array {
  return crlBy(issuerOf(crl), {
    number: crl.number,
    thisUpdate: dateOf(crl.from),
    nextUpdate: dateOf(crl.to),
    extensions: [namingKey(crl.claimedKey)],
    entries: crl.entries.map(({ serial, date, reason }) =>
      entryWithSerial(integer(serial), { date: dateOf(date), reason }),
    ),
  });
}

export const pemFor = (item: Certificate | Crl) =>
  pemOf('entries' in item ? 'X509 CRL' : 'CERTIFICATE', derOf(item));

const TEXT_ENCODINGS = [
  (pem: string) => Buffer.from(pem),
  (pem: string) => Buffer.from(`\ufeff# Saved on Windows\n${pem}`.replaceAll('\n', '\r\n')),
  (pem: string) => Buffer.from(`\ufeff${pem}`, 'utf16le'),
];

export function pack({ certificates, crls }: File, random: Random): Uint8Array {
  const items = random.shuffled([...certificates, ...crls]);
  if (items.length === 1 && random.chance(40)) {
    const der = Buffer.from(derOf(items[0]));
    return random.pick([der, Buffer.from(`${der.toString('base64')}\n`)]);
  }
  return random.pick(TEXT_ENCODINGS)(items.map(pemFor).join(''));
}

export const packEach = (files: File[], random: Random) =>
  random.shuffled(files).map((file) => pack(file, random));

export const packCrls = (crls: Crl[], random: Random) =>
  random.groups(crls, 3).map((group) => pack({ certificates: [], crls: group }, random));

const signerInfos = new WeakMap<Signer, { plain: Uint8Array; tokens: Uint8Array[] }>();

async function signerInfoOf(signer: Signer, random: Random): Promise<Uint8Array> {
  if (!signerInfos.has(signer)) {
    const { key, certificate, flaw, timestamps } = signer;
    const signature = await signDocument(flaw === 'for another document' ? utf8('') : DOCUMENT, {
      secretKey: keysOf(key).secretKey,
      certificates: certificate && [derOf(certificate)],
    });
    const [genuine] = signersOf(signature);
    const plain = flaw === 'forged' ? withBitsFlipped(genuine, genuine.length - 99) : genuine;
    const tokens = timestamps.map(({ time, tsa, isForged }) =>
      tokenBy(
        { key: picnicKey(keysOf(isForged ? 'Forger' : tsa.key)), certificate: derOf(tsa) },
        imprintOf(signatureValueOf(plain)),
        { genTime: generalizedTime(dateOf(time)) },
      ),
    );
    signerInfos.set(signer, { plain, tokens });
  }
  const { plain, tokens } = signerInfos.get(signer);
  return tokens.length > 0 ? attaching(...random.shuffled(tokens))(plain) : plain;
}

/** `signers` are in the order of the file. */
export async function packSignature({ signers: all, embedded }: World, random: Random) {
  const signers = random.shuffled(all);
  const infos = [];
  for (const signer of signers) {
    infos.push(await signerInfoOf(signer, random));
  }
  const optional = (tag: number, items) =>
    items.length > 0 ? tlv(tag, ...random.shuffled(items).map(derOf)) : '';
  const signedData = sequence(
    integer(signers.every(({ certificate }) => certificate) ? 1 : 3),
    tlv(SET, valueAt(infos[0], [2])),
    sequence(oid('1.2.840.113549.1.7.1')),
    optional(0xa0, embedded.certificates),
    optional(0xa1, embedded.crls),
    tlv(SET, ...infos),
  );
  const der = sequence(oid('1.2.840.113549.1.7.2'), tlv(0xa0, signedData));
  const signature = random.chance(80) ? der : random.pick(TEXT_ENCODINGS)(pemOf('CMS', der));
  return { signature, signers };
}
