import { everyBackend } from '../support/backends.ts';
import { sets } from '../support/helpers.ts';
import { digestCases, sha256 } from './digest-cases.ts';

const digests = require('./digests.generated.json');

describe.each(sets.flatMap(({ name }) => digestCases(name)))('$label', (inputs) => {
  test.each(everyBackend)("has the crate's signature on $backend", (picnic) => {
    const signature = picnic.sign(inputs.message, inputs.secretKey, { extraEntropy: false });
    expect(sha256(signature)).toBe(digests[inputs.label]);
    expect(picnic.verify(signature, inputs.message, inputs.publicKey)).toBe(true);
  });
});
