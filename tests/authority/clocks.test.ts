import { addTimestamp, signDocument, verifyDocument } from 'picnic-pq/document';
import { generalizedTime } from '../formats/support/der.ts';
import { classicalKey } from '../formats/support/holders.ts';
import { party } from '../formats/support/parties.ts';
import { answering, certifyTsa } from '../formats/support/timestamps.ts';

test.each([3, 240])(
  'a new certificate signs under a stamp whose clock is %i s behind',
  async (lag) => {
    const root = await party('Root', undefined, { ca: true });
    const { secretKey, certificate } = await party('Alice', root);
    const clock = certifyTsa(classicalKey());
    const document = new Uint8Array(1);
    const stamped = await addTimestamp(
      await signDocument(document, { secretKey, certificates: [certificate] }),
      answering(clock, { genTime: generalizedTime(new Date(Date.now() - 1000 * lag)) }),
    );
    const trusting = { trust: [root.certificate], timestampTrust: [clock.certificate] };
    expect(await verifyDocument(document, stamped, trusting)).toMatchObject({
      subject: 'CN=Alice',
    });
  },
);
