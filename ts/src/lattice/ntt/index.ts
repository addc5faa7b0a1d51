import { allocate, toBytes } from '../../arguments/bytes.ts';
import type { LatticeEngine } from '../../engine/engine.ts';
import { invalidArgument } from '../../errors.ts';
import { powerMod } from './modular.ts';
import { checkParameters, type NttOptions, REDUCTIONS } from './parameters.ts';

export type { NttOptions, NttReduction } from './parameters.ts';

// As in core/c/lattice/ntt.
const WORD_BYTES = 4;
const TABLE_HEADER_BYTES = 48;
const MAX_N_IN_WORKSPACE = 8192;

/** Polynomials mod X^n + 1 and q. Every result is a fresh array of numbers from 0 to q - 1. */
export interface Ntt extends Required<NttOptions> {
  /**
   * Transforms a polynomial.
   *
   * @param coefficients Constant term first.
   * @returns Its values: entry i is the value at root^(2i + 1).
   * @throws `ERR_INVALID_ARGUMENT` unless given n integers.
   */
  forward(coefficients: Coefficients): Uint32Array;
  /**
   * The polynomial that has these values.
   *
   * @param values In the order that `forward` gives.
   * @throws `ERR_INVALID_ARGUMENT` unless given n integers.
   */
  inverse(values: Coefficients): Uint32Array;
  /**
   * The product of two polynomials.
   *
   * @param a Coefficients, constant term first.
   * @param b The other factor, in the same form.
   * @throws `ERR_INVALID_ARGUMENT` unless each is n integers.
   */
  multiply(a: Coefficients, b: Coefficients): Uint32Array;
  /**
   * The product entry by entry, which is how transformed polynomials multiply.
   *
   * @param a Values, as `forward` gives them.
   * @param b The other factor, in the same form.
   * @throws `ERR_INVALID_ARGUMENT` unless each is n integers.
   */
  multiplyPointwise(a: Coefficients, b: Coefficients): Uint32Array;
}

function tableOf(core: LatticeEngine, { n, q, root, reduction }: Required<NttOptions>): Uint8Array {
  const table = allocate(TABLE_HEADER_BYTES + 2 * n * WORD_BYTES);
  const words = Uint32Array.of(q, root, REDUCTIONS.indexOf(reduction));
  core.call('ntt_table', [table], [new Uint8Array(words.buffer)]);
  return table;
}

export function createNttOn(core: LatticeEngine, options: NttOptions): Ntt {
  const parameters = checkParameters(options);
  const { n, q, root } = parameters;
  const forward = tableOf(core, parameters);
  const backward = tableOf(core, { ...parameters, root: powerMod(root, q - 2, q) });
  const spare = allocate(n > MAX_N_IN_WORKSPACE ? 2 * n * WORD_BYTES : 0);

  function run(operation: string, operands: [string, Coefficients][], tables: Uint8Array[]) {
    const copies: Uint8Array[] = [];
    try {
      const inputs = operands.map(([name, values]) => toWords(values, name, parameters, copies));
      const result = allocate(n * WORD_BYTES);
      core.call(operation, [result, spare], [...inputs, ...tables]);
      return new Uint32Array(result.buffer);
    } finally {
      for (const copy of copies) {
        copy.fill(0);
      }
    }
  }

  return Object.freeze<Ntt>({
    ...parameters,
    forward: (coefficients) => run('ntt_forward', [['coefficients', coefficients]], [forward]),
    inverse: (values) => run('ntt_inverse', [['values', values]], [backward]),
    multiply: (a, b) => run('ntt_product', Object.entries({ a, b }), [forward, backward]),
    multiplyPointwise: (a, b) => run('ntt_pointwise', Object.entries({ a, b }), [forward]),
  });
}

/** An array or typed array of integers, constant term first. Each is taken mod q. */
export type Coefficients =
  readonly number[] | readonly bigint[] | (ArrayBufferView & ArrayLike<number | bigint>);

/** The coefficients as 32-bit words. A copy, if one is needed, is added to `copies`. */
function toWords(
  values: Coefficients,
  name: string,
  { n, q }: { n: number; q: number },
  copies: Uint8Array[],
): Uint8Array {
  if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && 'length' in values)) {
    throw invalidArgument(`${name} must be an array or a typed array of integers.`);
  }
  if (values.length !== n) {
    throw invalidArgument(`${name} must have ${n} coefficients, not ${values.length}.`);
  }
  // The core reduces any word. Unlike `instanceof`, the tag is the same in every realm.
  if (ArrayBuffer.isView(values) && Reflect.get(values, Symbol.toStringTag) === 'Uint32Array') {
    return toBytes(values, name);
  }

  const bytes = allocate(n * Uint32Array.BYTES_PER_ELEMENT);
  copies.push(bytes);
  const words = new Uint32Array(bytes.buffer);
  for (let index = 0; index < n; index++) {
    const value = values[index];
    if (typeof value === 'bigint') {
      words[index] = Number(value % BigInt(q)) + q;
    } else if (Number.isSafeInteger(value)) {
      words[index] = ((value as number) % q) + q;
    } else {
      throw invalidArgument(`${name}[${index}] must be a safe integer or a bigint.`);
    }
  }
  return bytes;
}
