import type { LatticeEngine } from '../../engine/lattice/engine.ts';
import { createKem } from './kem.ts';
import type { NewHopeLengths } from './types.ts';

const SEED_BYTES = 32;

function cpaLengths(n: number): NewHopeLengths {
  const packed = (14 * n) / 8;
  const compressed = (3 * n) / 8;
  return {
    publicKey: packed + SEED_BYTES,
    secretKey: packed,
    cipherText: packed + compressed,
    sharedSecret: SEED_BYTES,
    seed: SEED_BYTES,
    coins: SEED_BYTES,
  };
}

function ccaLengths(n: number): NewHopeLengths {
  const cpa = cpaLengths(n);
  return {
    ...cpa,
    secretKey: cpa.secretKey + cpa.publicKey + 2 * SEED_BYTES,
    cipherText: cpa.cipherText + SEED_BYTES,
    seed: 2 * SEED_BYTES,
  };
}

export function bindNewHope(engine: () => LatticeEngine) {
  return {
    newhope512: createKem(engine, 'newhope512', ccaLengths(512)),
    newhope1024: createKem(engine, 'newhope1024', ccaLengths(1024)),
    newhope512cpa: createKem(engine, 'newhope512cpa', cpaLengths(512)),
    newhope1024cpa: createKem(engine, 'newhope1024cpa', cpaLengths(1024)),
  };
}
