import { sets } from '../support/helpers.ts';
import { backends } from './support/implementations.ts';
import { computeDigests, readRecordedDigests } from './support/recorded-digests.ts';

describe.each(sets)('$name', ({ name }) => {
  test.each(backends)("has the crate's signatures on $backend", async ({ sign }) => {
    const digests = await computeDigests(name, (message, key) =>
      sign(message, key, { extraEntropy: false }),
    );
    expect(digests).toEqual(readRecordedDigests()[name]);
  });
});
