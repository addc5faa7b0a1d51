import * as library from 'picnic-pq/document';
import { expectAgreement } from './library.ts';
import { bestOf, groundsOf, refusalOfSetup } from './model.ts';
import { BATCHES, worldsFrom } from './seeds.ts';
import { generateWorld } from './world.ts';

test.each(BATCHES)('the library agrees with the model on the worlds from %i', async (first) => {
  for (const world of worldsFrom(first)) {
    await expectAgreement(library, world);
  }
});

test.each([847, 1330])('the many namesakes of world %i are not taken for forgeries', (number) =>
  expectAgreement(library, generateWorld(`world ${number}`)),
);

test('the first 300 worlds hold every kind of verdict', () => {
  const verdicts = [...worldsFrom(0, 300)].flatMap(
    (world) =>
      refusalOfSetup(world.verifier) ??
      world.signers.map((signer) => {
        const [best] = bestOf(groundsOf(signer, world));
        const since = best?.isRevokedSince ? ', revoked since' : '';
        return best ? (best.faults[0] ?? `${best.revocation}${since}`) : 'untrusted';
      }),
  );
  expect(verdicts).toEqual(
    expect.arrayContaining([
      'good',
      'good, revoked since',
      'not checked',
      'unknown',
      'untrusted',
      'ERR_BAD_TIMESTAMP',
      'ERR_CERTIFICATE_EXPIRED',
      'ERR_CERTIFICATE_NOT_YET_VALID',
      'ERR_CERTIFICATE_REVOKED',
      'ERR_DOCUMENT_CHANGED',
      'ERR_INVALID_ARGUMENT',
      'ERR_INVALID_FORMAT',
      'ERR_REVOCATION_UNKNOWN',
    ]),
  );
});
