/** Step 2: LowMC on shares of the key. */

import { toBytes, toVector } from '../bytes.ts';
import { bitsAt, multiply, type Vector } from '../gf2.ts';
import type { PublicKey } from '../keys.ts';
import { type LowmcConstants, lowmcConstants } from '../lowmc.ts';
import type { Parameters } from '../parameters.ts';
import { SboxLayer } from '../sbox.ts';
import type { View } from './proof.ts';
import type { Tape } from './tape.ts';

export interface PartyInput extends Tape {
  readonly party: number;
  readonly seed: Uint8Array;
  /** The gate results of a party whose neighbour is hidden, which nobody else can compute. */
  readonly transcript?: Uint8Array;
}

/** Runs all three parties, or two that follow each other if the second brings its transcript. */
export function runCircuit(key: PublicKey, inputs: PartyInput[]): View[] {
  const parties = inputs.map((input) => new Party(key, input));
  for (let round = 0; round < key.set.rounds; round++) {
    const gateResults = parties.map((party, index) =>
      party.gateResults(round, parties[(index + 1) % parties.length]),
    );
    for (const [index, party] of parties.entries()) {
      party.finishRound(round, gateResults[index]);
    }
  }
  return parties.map((party) => party.view());
}

class Party {
  readonly #set: Parameters;
  readonly #input: PartyInput;
  readonly #constants: LowmcConstants;
  readonly #sboxes: SboxLayer;
  readonly #keyShare: Vector;
  readonly #gateBits: Vector;
  #transcript: Vector;
  #state: Vector;

  constructor({ set, plaintext }: PublicKey, input: PartyInput) {
    this.#set = set;
    this.#input = input;
    this.#constants = lowmcConstants(set.blockBits, set.rounds);
    this.#sboxes = new SboxLayer(set.sboxes);
    this.#keyShare = toVector(input.keyShare, set.blockBits);
    this.#gateBits = toVector(input.gateBits, set.gates);
    this.#transcript = input.transcript ? toVector(input.transcript, set.gates) : 0n;
    this.#state = this.#shareOf(toVector(plaintext, set.blockBits)) ^ this.#roundKey(0);
  }

  /** This party's share of the result of every AND gate in the round. */
  gateResults(round: number, next: Party): Vector {
    if (this.#input.transcript) {
      return this.#bitsOfRound(this.#transcript, round);
    }
    const own = this.#sboxes.gateInputs(this.#state);
    const other = this.#sboxes.gateInputs(next.#state);
    const masks = this.#bitsOfRound(this.#gateBits ^ next.#gateBits, round);
    return (own.v & own.w) ^ (own.v & other.w) ^ (other.v & own.w) ^ masks;
  }

  finishRound(round: number, gateResults: Vector): void {
    const { linear, roundConstants } = this.#constants;
    this.#transcript |= gateResults << BigInt(3 * this.#set.sboxes * round);
    this.#state = multiply(linear[round], this.#sboxes.output(this.#state, gateResults));
    this.#state ^= this.#shareOf(roundConstants[round]) ^ this.#roundKey(round + 1);
  }

  view(): View {
    const { party, seed, keyShare, transcript } = this.#input;
    return {
      party,
      seed,
      keyShare,
      transcript: transcript ?? toBytes(this.#transcript, this.#set.gates),
      outputShare: toBytes(this.#state, this.#set.blockBits),
    };
  }

  /** Only party 0 adds public values, so that the three shares hold each of them once. */
  #shareOf(publicValue: Vector): Vector {
    return this.#input.party === 0 ? publicValue : 0n;
  }

  #roundKey(index: number): Vector {
    return multiply(this.#constants.keyMatrices[index], this.#keyShare);
  }

  #bitsOfRound(bitsByGate: Vector, round: number): Vector {
    const gatesPerRound = 3 * this.#set.sboxes;
    return bitsAt(bitsByGate, round * gatesPerRound, gatesPerRound);
  }
}
