/** Steps 1 to 4, for one repetition. */

import { toBytes, toVector, u16 } from '../bytes.ts';
import { bitsAt, inverse, multiply, type Vector } from '../gf2.ts';
import { plainHash, xof } from '../hash.ts';
import type { PublicKey } from '../keys.ts';
import { lowmcConstants } from '../lowmc.ts';
import type { Parameters } from '../parameters.ts';
import { SboxLayer } from '../sbox.ts';
import { expandSeeds, type NodeValues } from './hash-trees.ts';
import { AUX_PARTY, PARTIES, PARTY_TREE } from './proof.ts';

/** A party's mask shares and gate bits, by round. */
interface Tape {
  readonly masks: Vector[];
  gateBits: Vector[];
}

const sum = (vectors: Vector[]): Vector => vectors.reduce((total, next) => total ^ next, 0n);

export class Repetition {
  /** The seeds of the party tree, as far as they are known. */
  readonly seeds: NodeValues;
  readonly #key: PublicKey;
  readonly #set: Parameters;
  readonly #salt: Uint8Array;
  readonly #index: number;
  readonly #sboxes: SboxLayer;
  /** A hidden party has none. */
  readonly #tapes: (Tape | undefined)[];

  /** Step 1. */
  constructor(key: PublicKey, salt: Uint8Array, index: number, knownSeeds: NodeValues) {
    this.#key = key;
    this.#set = key.set;
    this.#salt = salt;
    this.#index = index;
    this.#sboxes = new SboxLayer(key.set.sboxes);
    this.seeds = expandSeeds(key.set, PARTY_TREE, knownSeeds, salt, index);
    this.#tapes = PARTIES.map((party) => this.#seedOf(party) && this.#deriveTape(party));
  }

  /** Step 2. Needs every party's seed. */
  preprocess(): { keyMask: Uint8Array; aux: Uint8Array } {
    const { blockBits: n, rounds } = this.#set;
    const { linear, keyMatrices } = lowmcConstants(n, rounds);
    const tapes = this.#tapes as Tape[];
    const masks = [...linear.map((_, round) => sum(tapes.map((tape) => tape.masks[round]))), 0n];
    const keyMask = multiply(inverse(keyMatrices[0]), masks[0]);

    const aux = linear.map((matrix, round) => {
      const roundKey = multiply(keyMatrices[round + 1], keyMask);
      const outputMask = multiply(inverse(matrix), masks[round + 1] ^ roundKey);
      const { v, w } = this.#sboxes.gateInputs(masks[round]);
      const wanted = this.#sboxes.byGate(this.#sboxes.output(masks[round], v & w) ^ outputMask);
      return wanted ^ sum(tapes.slice(0, AUX_PARTY).map((tape) => tape.gateBits[round]));
    });
    return { keyMask: toBytes(keyMask, n), aux: this.#joinRounds(aux) };
  }

  /** Step 3. A hidden party's broadcasts must be given. */
  runOnline(
    aux: Uint8Array,
    maskedKey: Uint8Array,
    hiddenBroadcasts?: Uint8Array,
  ): { broadcasts: Uint8Array[]; lastState: Uint8Array } {
    const { blockBits: n, rounds } = this.#set;
    const { linear, roundConstants, keyMatrices } = lowmcConstants(n, rounds);
    const auxTape = this.#tapes[AUX_PARTY];
    if (auxTape) {
      auxTape.gateBits = this.#splitRounds(aux);
    }

    const key = toVector(maskedKey, n);
    const sent: Vector[][] = [];
    let state = toVector(this.#key.plaintext, n) ^ multiply(keyMatrices[0], key);
    for (let round = 0; round < rounds; round++) {
      const { v, w } = this.#sboxes.gateInputs(state);
      sent[round] = this.#tapes.map((tape) => {
        if (!tape) {
          return this.#splitRounds(hiddenBroadcasts as Uint8Array)[round];
        }
        const mask = this.#sboxes.gateInputs(tape.masks[round]);
        return (v & mask.w) ^ (w & mask.v) ^ tape.gateBits[round];
      });
      state = multiply(linear[round], this.#sboxes.output(state, (v & w) ^ sum(sent[round])));
      state ^= roundConstants[round] ^ multiply(keyMatrices[round + 1], key);
    }
    const broadcasts = PARTIES.map((party) =>
      this.#tapes[party]
        ? this.#joinRounds(sent.map((round) => round[party]))
        : (hiddenBroadcasts as Uint8Array),
    );
    return { broadcasts, lastState: toBytes(state, n) };
  }

  /** Step 4: com for each party. A hidden party's must be given. */
  commitToParties(aux: Uint8Array, hiddenCommitment?: Uint8Array): Uint8Array[] {
    return PARTIES.map((party) => {
      const seed = this.#seedOf(party);
      if (!seed) {
        return hiddenCommitment as Uint8Array;
      }
      const secrets = party === AUX_PARTY ? [seed, aux] : [seed];
      return plainHash(this.#set, [...secrets, ...this.#label(party)]);
    });
  }

  #seedOf(party: number): Uint8Array | undefined {
    return this.seeds[PARTY_TREE.firstLeaf + party];
  }

  #label(party: number): Uint8Array[] {
    return [this.#salt, u16(this.#index), u16(party)];
  }

  #deriveTape(party: number): Tape {
    const { blockBits: n, rounds, gateBytes } = this.#set;
    const input = [this.#seedOf(party) as Uint8Array, ...this.#label(party)];
    const bits = toVector(xof(this.#set, input, 2 * gateBytes), 2 * rounds * n);
    const starts = Array.from({ length: rounds }, (_, round) => 2 * n * round);
    return {
      masks: starts.map((start) => bitsAt(bits, start, n)),
      gateBits: starts.map((start) => bitsAt(bits, start + n, n)),
    };
  }

  #joinRounds(rounds: Vector[]): Uint8Array {
    const { blockBits, gates } = this.#set;
    return toBytes(sum(rounds.map((bits, round) => bits << BigInt(round * blockBits))), gates);
  }

  #splitRounds(bytes: Uint8Array): Vector[] {
    const { blockBits, gates, rounds } = this.#set;
    const bits = toVector(bytes, gates);
    return Array.from({ length: rounds }, (_, round) => bitsAt(bits, round * blockBits, blockBits));
  }
}
