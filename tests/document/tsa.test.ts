/** Our own time-stamping authority. */

import {
  addTimestamp,
  answerTimestampRequest,
  signDocument,
  verifyDocument,
} from 'picnic-pq/document';
import {
  bytes,
  extension,
  fieldsOf,
  integer,
  OCTET_STRING,
  oid,
  sequence,
  split,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import { inDays, keysOf, party } from '../formats/support/parties.ts';
import { imprintOf, TOKEN } from '../formats/support/timestamps.ts';
import { expectRejection, hex, utf8 } from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
const { secretKey, publicKey } = keysOf('Alice');
const policy = '2.25.4711';
const imprint = imprintOf(document);
const forStamps = { extendedKeyUsages: ['timeStamping'] };

async function newAuthority(terms = forStamps) {
  const root = await party('Root', undefined, { ca: true });
  const clock = await party('Clock', root, terms);
  const options = { secretKey: clock.secretKey, certificates: [clock.certificate], policy };
  const answer = (request, changes = {}) =>
    answerTimestampRequest(request, { ...options, ...changes });
  return { timestampTrust: [root.certificate], answer };
}

test.each([undefined, 'sha256', 'sha384'])(
  'stamps a %s imprint, under a Picnic root',
  async (digest) => {
    const { timestampTrust, answer } = await newAuthority();
    const before = Date.now();
    const signature = await signDocument(document, { secretKey });
    const stamped = await addTimestamp(signature, (request) => answer(request), { digest, policy });
    const { timestamp, evidence } = await verifyDocument(document, stamped, {
      publicKey,
      timestampTrust,
    });
    expect(evidence.timestamps).toMatchObject([{ authority: 'CN=Clock', policy, isTrusted: true }]);
    expect([before <= timestamp.time, timestamp.time <= Date.now()]).toEqual([true, true]);
  },
);

test('sends its certificate and a nonce only if asked, and a new serial number each time', async () => {
  const { answer } = await newAuthority();
  async function tokenFor(...fields) {
    const token = valueAt(await answer(sequence(integer(1), imprint, ...fields)), [1]);
    const info = fieldsOf(split(valueAt(token, TOKEN.info)).contents);
    return {
      tags: fieldsOf(valueAt(token, [1, 0])).map(([tag]) => tag),
      serial: hex(info[3]),
      nonce: info[5],
    };
  }
  const [bare, full] = [await tokenFor(), await tokenFor(integer(7), '0101ff')];
  expect([bare.tags.includes(0xa0), bare.nonce]).toEqual([false, undefined]);
  expect([full.tags.includes(0xa0), full.nonce]).toEqual([true, integer(7)]);
  expect(bare.serial).not.toBe(full.serial);
});

test.each([
  ['2030-01-02T03:04:10.000Z', '20300102030410Z'],
  ['2030-01-02T03:04:00.120Z', '20300102030400.12Z'],
])('writes the time %s as DER does', async (now, text) => {
  jest.useFakeTimers({ now: new Date(now), doNotFake: ['nextTick', 'setImmediate'] });
  try {
    const reply = await (await newAuthority()).answer(sequence(integer(1), imprint));
    expect(hex(reply)).toContain(hex(tlv(0x18, utf8(text))));
  } finally {
    jest.useRealTimers();
  }
});

const BITS = {
  badAlg: '03020780',
  badDataFormat: '03020204',
  policy: '0303000001',
  extension: '030407000080',
};
const hashed = (algorithm, length) =>
  sequence(
    integer(1),
    sequence(sequence(oid(algorithm)), tlv(OCTET_STRING, new Uint8Array(length))),
  );

test.each([
  ['SHA-1', 'badAlg', hashed('1.3.14.3.2.26', 20)],
  ['a hash of the wrong length', 'badDataFormat', hashed('2.16.840.1.101.3.4.2.1', 31)],
  ['another policy', 'policy', sequence(integer(1), imprint, oid('1.2.3'))],
  [
    'an extension',
    'extension',
    sequence(integer(1), imprint, tlv(0xa0, extension('1.2.3', '0500'))),
  ],
  ['version 2', 'badDataFormat', sequence(integer(2), imprint)],
  ['nothing', 'badDataFormat', bytes()],
  ['text', 'badDataFormat', document],
  [
    'over 64 KiB',
    'badDataFormat',
    sequence(integer(1), imprint, tlv(0xa0, new Uint8Array(2 ** 16))),
  ],
])('answers a request with %s by refusing it', async (_, failure, request) => {
  const { answer } = await newAuthority();
  expect(hex(await answer(request))).toBe(hex(sequence(sequence(integer(2), BITS[failure]))));
});

test('makes no token that would be refused', async () => {
  const request = sequence(integer(1), imprint);
  const refuses = (code, terms, changes = {}) =>
    expectRejection(async () => (await newAuthority(terms)).answer(request, changes), code);
  await refuses('ERR_KEY_USAGE', {});
  await refuses('ERR_CERTIFICATE_NOT_YET_VALID', { ...forStamps, notBefore: inDays(1) });
  await refuses('ERR_INVALID_KEY', forStamps, { secretKey });
  await refuses('ERR_INVALID_ARGUMENT', forStamps, { policy: undefined });
});
