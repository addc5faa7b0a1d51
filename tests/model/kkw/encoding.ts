/** A proof as a signature's bytes, and its strict decoding (format.md, sections 5 and 6). */

import { concat } from '../bytes.ts';
import { Layout } from '../layout.ts';
import { type Parameters, SALT_BYTES } from '../parameters.ts';
import { expandChallenge } from './challenge.ts';
import { AUX_PARTY, type Opening, type Proof } from './proof.ts';

const RECORD_ORDER = ['partySeeds', 'aux', 'maskedKey', 'broadcasts', 'commitment'] as const;

export function encodeProof(
  _set: Parameters,
  { challenge, salt, seeds, merkleDigests, openings }: Proof,
): Uint8Array {
  const records = openings.flatMap((opening) => RECORD_ORDER.map((name) => opening[name]));
  return concat(challenge, salt, ...seeds, ...merkleDigests, ...records);
}

/** Undefined for a wrong length, or a padding bit that is set. */
export function decodeProof(set: Parameters, signature: Uint8Array): Proof | undefined {
  if (signature.length < set.digestBytes) {
    return undefined;
  }
  const challenge = signature.subarray(0, set.digestBytes);
  const layout = layoutOf(set, challenge);
  if (!layout.fits(signature)) {
    return undefined;
  }
  const openings = expandChallenge(set, challenge).opened.map(({ repetition }): Opening => {
    const {
      partySeeds,
      aux = new Uint8Array(),
      maskedKey,
      broadcasts,
      commitment,
    } = layout.record(signature, repetition);
    return { partySeeds, aux, maskedKey, broadcasts, commitment };
  });
  return {
    challenge,
    salt: layout.values(signature, 'salt')[0],
    seeds: layout.values(signature, 'seed'),
    merkleDigests: layout.values(signature, 'merkleDigest'),
    openings,
  };
}

/** The fields that a signature with this challenge has, in order. */
export function layoutOf(set: Parameters, challenge: Uint8Array): Layout {
  const { opened, seedNodes, merkleNodes } = expandChallenge(set, challenge);
  const layout = new Layout();
  layout.append('challenge', 8 * set.digestBytes);
  layout.append('salt', 8 * SALT_BYTES);
  for (const _ of seedNodes) {
    layout.append('seed', 8 * set.seedBytes);
  }
  for (const _ of merkleNodes) {
    layout.append('merkleDigest', 8 * set.digestBytes);
  }
  for (const { repetition, hiddenParty } of opened) {
    const bits = recordBits(set, hiddenParty);
    for (const name of RECORD_ORDER) {
      layout.append(name, bits[name], repetition);
    }
  }
  return layout;
}

function recordBits(set: Parameters, hiddenParty: number): Record<keyof Opening, number> {
  return {
    partySeeds: 4 * 8 * set.seedBytes,
    aux: hiddenParty === AUX_PARTY ? 0 : set.gates,
    maskedKey: set.blockBits,
    broadcasts: set.gates,
    commitment: 8 * set.digestBytes,
  };
}
