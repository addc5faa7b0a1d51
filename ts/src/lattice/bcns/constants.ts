import { allocate } from '../../arguments/bytes.ts';
import type { LatticeEngine } from '../../engine/lattice/engine.ts';

// As in core/c/lattice/bcns.
export const POLYNOMIAL_BYTES = 4096;
const BITS_BYTES = 128;
const SAMPLE_BYTES = 24704;
const TABLES_BYTES = 32976;

export const lengths = {
  publicKey: POLYNOMIAL_BYTES,
  secretKey: POLYNOMIAL_BYTES,
  cipherText: POLYNOMIAL_BYTES + BITS_BYTES,
  sharedSecret: BITS_BYTES,
  seed: 2 * SAMPLE_BYTES,
  coins: 3 * SAMPLE_BYTES + 2 * BITS_BYTES,
};

export interface Constants {
  readonly tables: Uint8Array;
  readonly defaultA: Uint8Array;
}

export function deriveConstants(core: LatticeEngine): Constants {
  const tables = allocate(TABLES_BYTES);
  const defaultA = allocate(POLYNOMIAL_BYTES);
  core.call('bcns_constants', [tables, defaultA], []);
  return { tables, defaultA };
}
