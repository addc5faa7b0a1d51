/** Step 4: the challenge. */

import { bitAt } from '../bytes.ts';
import { hash } from '../hash.ts';
import type { PublicKey } from '../keys.ts';
import type { CommittedView } from './proof.ts';

/** `repetitions[t][j]` is party j's view in repetition t. */
export function deriveChallenge(
  { set, ciphertext, plaintext }: PublicKey,
  message: Uint8Array,
  salt: Uint8Array,
  repetitions: CommittedView[][],
): number[] {
  const views = repetitions.flat();
  let digest = hash(set, 1, [
    ...views.map((view) => view.outputShare),
    ...views.map((view) => view.commitment),
    ...views.map((view) => view.unruhCommitment),
    ciphertext,
    plaintext,
    salt,
    message,
  ]);

  const challenge: number[] = [];
  while (challenge.length < set.repetitions) {
    challenge.push(...bitPairs(digest).filter((value) => value !== 3));
    digest = hash(set, 1, [digest]);
  }
  return challenge.slice(0, set.repetitions);
}

function bitPairs(digest: Uint8Array): number[] {
  return Array.from(
    { length: 4 * digest.length },
    (_, pair) => 2 * bitAt(digest, 2 * pair) + bitAt(digest, 2 * pair + 1),
  );
}
