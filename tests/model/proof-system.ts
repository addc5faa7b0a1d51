import type { PublicKey, SecretKey } from './keys.ts';
import * as kkwEncoding from './kkw/encoding.ts';
import * as kkwProver from './kkw/prover.ts';
import * as kkwVerifier from './kkw/verifier.ts';
import type { Layout } from './layout.ts';
import { kkwSets, type Parameters } from './parameters.ts';
import * as zkbppEncoding from './zkbpp/encoding.ts';
import * as zkbppProver from './zkbpp/prover.ts';
import * as zkbppVerifier from './zkbpp/verifier.ts';

/** The steps that the two proofs have in common. Their values pass from one step to the next. */
interface ProofSystem {
  simulate(key: SecretKey, message: Uint8Array, extraEntropy: Uint8Array): unknown;
  prove(key: PublicKey, message: Uint8Array, simulation: unknown): unknown;
  encodeProof(set: Parameters, proof: unknown): Uint8Array;
  decodeProof(set: Parameters, signature: Uint8Array): { challenge: unknown } | undefined;
  checkProof(key: PublicKey, message: Uint8Array, proof: unknown): boolean;
  layoutOf(set: Parameters, challenge: unknown): Layout;
}

export function proofSystemOf(set: Parameters): ProofSystem {
  return kkwSets.includes(set)
    ? { ...kkwProver, ...kkwEncoding, ...kkwVerifier }
    : { ...zkbppProver, ...zkbppEncoding, ...zkbppVerifier };
}
