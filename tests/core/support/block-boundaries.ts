/** The message lengths at which a sponge's padding and block handling can go wrong. */

import { kkwSets, type Parameters, parametersOf, SALT_BYTES } from '../../model/parameters.ts';
import { unruhCommitmentBytes } from '../../model/zkbpp/commitment.ts';
import { PARTIES } from '../../model/zkbpp/proof.ts';

const SHAKE_BLOCK_BYTES = { shake128: 168, shake256: 136 };

/**
 * A message is hashed twice: into the signer's randomness, and into the challenge. These lengths
 * make the input of one or the other end one byte before, at, and one byte after the end of a block.
 */
export function boundaryLengths(setName: string, entropyBytes: number): number[] {
  const set = parametersOf(setName);
  const block = SHAKE_BLOCK_BYTES[set.shake];
  const otherBytes = [otherBytesInRandomness(set, entropyBytes), otherBytesInChallenge(set)];
  return otherBytes.flatMap((other) => {
    const filling = block - (other % block);
    return [filling - 1, filling, filling + 1];
  });
}

/** sk, C, p, u16(n) and the extra entropy. */
function otherBytesInRandomness(set: Parameters, entropyBytes: number): number {
  return 3 * set.blockBytes + 2 + entropyBytes;
}

function otherBytesInChallenge(set: Parameters): number {
  if (kkwSets.includes(set)) {
    // Every Ch and the Merkle root, then the salt, C and p.
    return (set.repetitions + 1) * set.digestBytes + SALT_BYTES + 2 * set.blockBytes;
  }
  // The prefix, every y, com and G, then C, p and the salt.
  const bytesPerRepetition = PARTIES.reduce(
    (sum, party) => sum + set.blockBytes + set.digestBytes + unruhCommitmentBytes(set, party),
    0,
  );
  return 1 + set.repetitions * bytesPerRepetition + 2 * set.blockBytes + SALT_BYTES;
}
