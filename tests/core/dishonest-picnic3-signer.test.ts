/** picnic3 signatures whose hashes all match, so that only an explicit check can refuse them. */

import { flipBit } from '../model/bytes.ts';
import { decodeSecretKey } from '../model/keys.ts';
import { expandChallenge } from '../model/kkw/challenge.ts';
import { encodeProof } from '../model/kkw/encoding.ts';
import { commit, type Run, respond, simulate } from '../model/kkw/prover.ts';
import { checkProof } from '../model/kkw/verifier.ts';
import { parametersOf } from '../model/parameters.ts';
import { expectVerdict } from './support/implementations.ts';
import { fixedKeys, fixedMessage } from './support/inputs.ts';

const set = parametersOf('picnic3-L1');
const { secretKey, publicKey } = fixedKeys(set.name);
const key = decodeSecretKey(secretKey);
const simulation = simulate(key, fixedMessage(32), new Uint8Array());

const HIDDEN_PARTY = 3;

/** Commits to a changed first run, and tries messages until it is opened with HIDDEN_PARTY hidden. */
function signWithChange(change: (run: Run) => Partial<Run>) {
  const [first] = simulation.runs;
  const runs = simulation.runs.with(0, { ...first, ...change(first) });
  const committed = commit(set, { ...simulation, runs });
  for (let length = 0; ; length++) {
    const message = fixedMessage(length);
    const proof = respond(key, message, committed);
    const [{ repetition, hiddenParty }] = expandChallenge(set, proof.challenge).opened;
    if (repetition === 0 && hiddenParty === HIDDEN_PARTY) {
      return { proof, message, signature: encodeProof(set, proof) };
    }
  }
}

test('the same steps with no rule broken give a valid signature', () => {
  const { signature, message } = signWithChange(() => ({}));
  expectVerdict(true, 'honest', signature, message, publicKey);
});

test.each([
  ['aux', ({ aux }: Run) => ({ aux: flipBit(aux, set.gates) })],
  ['masked key', ({ maskedKey }: Run) => ({ maskedKey: flipBit(maskedKey, set.blockBits) })],
  [
    'broadcast',
    ({ broadcasts }: Run) => ({
      broadcasts: broadcasts.with(HIDDEN_PARTY, flipBit(broadcasts[HIDDEN_PARTY], set.gates)),
    }),
  ],
])('padding that was hashed with the %s gives false', (field, change) => {
  const { proof, signature, message } = signWithChange(change);
  expect(checkProof(key, message, proof)).toBe(true);
  expectVerdict(false, field, signature, message, publicKey);
});

// The verifier recomputes the broadcast, with zero padding, before it hashes it.
test('padding that was added to a broadcast after signing gives false', () => {
  const { proof, message } = signWithChange(() => ({}));
  const [first] = proof.openings;
  const openings = proof.openings.with(0, {
    ...first,
    broadcasts: flipBit(first.broadcasts, set.gates),
  });
  expectVerdict(false, 'broadcast', encodeProof(set, { ...proof, openings }), message, publicKey);
});

// Without the check of the last state, anyone could sign this way.
test('an online phase that runs faithfully on a wrong key gives false', () => {
  const { signature, message } = signWithChange(({ repetition, aux, maskedKey }) => {
    const wrongKey = flipBit(maskedKey, 0);
    return { maskedKey: wrongKey, broadcasts: repetition.runOnline(aux, wrongKey).broadcasts };
  });
  expectVerdict(false, 'wrong key', signature, message, publicKey);
});
