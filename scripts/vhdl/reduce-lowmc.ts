/**
 * Rewrites LowMC as like steps, each with small matrices (Dinur et al., and chapter 3 of Walch).
 *
 * Only the S-boxes' bits need their true values. The rest of the state is held in a basis that
 * changes with each round, so that the linear layer leaves most of it alone, and without the keys
 * and constants that it is owed. The last steps settle all that, a few bits at a time.
 */

import {
  bitsAt,
  combine,
  inverse,
  multiply,
  rank,
  unit,
  type Vector,
} from '../../tests/model/gf2.ts';
import { type LowmcShape, lowmcConstants } from '../../tests/model/lowmc.ts';

/** A linear map, as the image of each bit. */
type Columns = Vector[];

/** The true state is `basis`·held + `key`·the key + `constant`. */
interface Meaning {
  readonly basis: Columns;
  readonly key: Columns;
  readonly constant: Vector;
}

export interface Step {
  /** These three give the new S-box bits. */
  readonly stateRows: Vector[];
  readonly keyRows: Vector[];
  readonly constant: Vector;
  /** What the first bits add to the rest of the state. Each later bit keeps its place. */
  readonly denseColumns: Vector[];
}

function rowOf(columns: Columns, index: number): Vector {
  return columns.reduce((row, column, at) => row | (bitsAt(column, index, 1) << BigInt(at)), 0n);
}

/** Makes `count` true bits, from `first` on, the next S-box bits. */
function stepTo(meaning: Meaning, first: number, count: number, denseColumns: Vector[]): Step {
  const indices = Array.from({ length: count }, (_, row) => first + row);
  return {
    stateRows: indices.map((index) => rowOf(meaning.basis, index)),
    keyRows: indices.map((index) => rowOf(meaning.key, index)),
    constant: bitsAt(meaning.constant, first, count),
    denseColumns,
  };
}

/** Keeps the columns past the dense ones, and chooses the others so that all are independent. */
function nextBasis(images: Columns, sboxBits: number, denseCount: number): Columns {
  const sboxColumns = Array.from({ length: sboxBits }, (_, at) => unit(at));
  const kept = images.slice(denseCount);
  if (rank(kept) < kept.length) {
    throw new Error(`${denseCount} dense columns are too few.`);
  }
  const chosen: Columns = [];
  for (const candidate of images.slice(0, denseCount)) {
    if (rank([...kept, ...chosen, candidate]) > kept.length + chosen.length) {
      chosen.push(candidate);
    }
  }
  return [...sboxColumns, ...chosen, ...kept];
}

export function reduceLowmc({ blockBits, sboxes, rounds }: LowmcShape, denseCount: number): Step[] {
  const { linear, roundConstants, keyMatrices } = lowmcConstants(blockBits, rounds);
  const sboxBits = 3 * sboxes;
  const identity = Array.from({ length: blockBits }, (_, at) => unit(at));
  const pastSboxes = (vector: Vector) => vector ^ bitsAt(vector, 0, sboxBits);

  const steps: Step[] = [];
  let held: Meaning = { basis: identity, key: identity.map(() => 0n), constant: 0n };
  for (const [round, keyMatrix] of keyMatrices.entries()) {
    const mix = (vector: Vector) => (round === 0 ? vector : multiply(linear[round - 1], vector));
    const mixed: Meaning = {
      basis: held.basis.map(mix),
      key: held.key.map((column, at) => mix(column) ^ multiply(keyMatrix, unit(at))),
      constant: mix(held.constant) ^ (round === 0 ? 0n : roundConstants[round - 1]),
    };
    const images = mixed.basis.map(pastSboxes);
    const basis = nextBasis(images, sboxBits, denseCount);
    const dense = images.slice(0, denseCount).map((image) => combine(inverse(basis), image));
    steps.push(stepTo(mixed, 0, sboxBits, dense));
    held = { basis, key: mixed.key.map(pastSboxes), constant: pastSboxes(mixed.constant) };
  }

  const unchanged = identity.slice(0, denseCount).map(pastSboxes);
  for (let first = sboxBits; first < blockBits; first += sboxBits) {
    steps.push(stepTo(held, first, sboxBits, unchanged));
  }
  return steps;
}
