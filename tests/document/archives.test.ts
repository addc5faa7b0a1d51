/** `revocationAt`, where the worlds of tests/worlds do not reach: its bounds, and what it reports. */

import { addCrls, addTimestamp, signDocument, verifyDocument } from 'picnic-pq/document';
import { readCertificates } from 'picnic-pq/x509';
import { crlBy, entryWithSerial } from '../formats/support/crls.ts';
import { generalizedTime } from '../formats/support/der.ts';
import { classicalKey, picnicKey } from '../formats/support/holders.ts';
import { DAY, party } from '../formats/support/parties.ts';
import { answering, certifyTsa } from '../formats/support/timestamps.ts';
import { expectRejection, utf8 } from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
const clock = certifyTsa(classicalKey());
const second = 1000 * Math.floor(Date.now() / 1000);
const at = new Date(second + 7300 * DAY);

async function archive() {
  const root = await party('Root', undefined, { ca: true });
  const { secretKey, publicKey, certificate } = await party('Alice', root, { days: 10 });
  const authority = answering(clock, { genTime: generalizedTime(new Date(second), '.7') });
  const signature = await signDocument(document, { secretKey, certificates: [certificate] });
  const stamped = await addTimestamp(signature, authority);
  const trusting = { trust: [root.certificate], timestampTrust: [clock.certificate], at };
  const crlAt = (time: number, terms = {}) =>
    crlBy(
      { key: picnicKey(root), certificate: root.certificate },
      { thisUpdate: new Date(time), nextUpdate: new Date(time + DAY), ...terms },
    );
  const verify = async (crls, options = {}) =>
    verifyDocument(document, await addCrls(stamped, crls), {
      ...trusting,
      revocationAt: 'timestamp',
      ...options,
    });
  return { ...readCertificates(certificate)[0], publicKey, crlAt, verify };
}

test("a CRL will do from the stamp's second until the certificate expires", async () => {
  const { notAfter, crlAt, verify } = await archive();
  for (const time of [second, +notAfter]) {
    const { evidence } = await verify([crlAt(time), crlAt(+notAfter + 1000)]);
    expect(evidence.revocation).toEqual({ status: 'good', asOf: new Date(time) });
  }
  for (const time of [second - 1000, +notAfter + 1000]) {
    await expectRejection(
      () => verify([crlAt(time)]),
      'ERR_REVOCATION_UNKNOWN',
      /after the time-stamp/,
    );
  }
  const { evidence } = await verify([crlAt(second)], { revocationAt: 'now' });
  expect(evidence.revocation.status).toBe('not checked');
});

test('a hold in such a CRL counts, however old that is', async () => {
  const { serialNumber, crlAt, verify } = await archive();
  const serial = Buffer.from(`02${(serialNumber.length / 2).toString(16)}${serialNumber}`, 'hex');
  const hold = entryWithSerial(serial, {
    date: new Date(second - 1000),
    reason: 'certificateHold',
  });
  await expectRejection(
    () => verify([crlAt(second, { entries: [hold] })]),
    'ERR_CERTIFICATE_REVOKED',
  );
});

test('it is refused where nothing would use it', async () => {
  const { publicKey, crlAt, verify } = await archive();
  for (const options of [
    { timestampTrust: undefined },
    { trust: undefined, publicKey },
    { revocationAt: at },
  ]) {
    await expectRejection(
      () => verify([crlAt(second)], options),
      'ERR_INVALID_ARGUMENT',
      /revocationAt/,
    );
  }
});
