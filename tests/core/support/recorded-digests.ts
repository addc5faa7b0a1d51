/** digests.json: SHA-256 of the crate's deterministic signatures over the inputs of inputs.ts. */

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { boundaryLengths } from './block-boundaries.ts';
import { digestOf, fixedKeys, fixedMessage } from './inputs.ts';

export type DigestsByMessageLength = Record<number, string>;

type DeterministicSigner = (
  message: Uint8Array,
  secretKey: Uint8Array,
) => Uint8Array | Promise<Uint8Array>;

export const DIGESTS_FILE = fileURLToPath(new URL('../digests.json', import.meta.url));

/** The longest takes several passes through the window by which messages enter a module. */
const ORDINARY_LENGTHS = [0, 1, 32, 300_001];

export async function computeDigests(
  setName: string,
  sign: DeterministicSigner,
): Promise<DigestsByMessageLength> {
  const { secretKey } = fixedKeys(setName);
  const digests: DigestsByMessageLength = {};
  for (const length of [...ORDINARY_LENGTHS, ...boundaryLengths(setName, 0)]) {
    digests[length] = digestOf(await sign(fixedMessage(length), secretKey));
  }
  return digests;
}

export function readRecordedDigests(): Record<string, DigestsByMessageLength> {
  return JSON.parse(readFileSync(DIGESTS_FILE, 'utf8'));
}
