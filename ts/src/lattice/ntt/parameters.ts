import { checkOptions } from '../../arguments/options.ts';
import { invalidArgument } from '../../errors.ts';
import { isRoot, smallestFactor, smallestRoot } from './modular.ts';

const MAX_N = 2 ** 22;
const Q_LIMIT = 2 ** 31;

/** In the order of the core's `ntt_reduction`. */
export const REDUCTIONS = ['barrett', 'montgomery'] as const;
/** How products are reduced mod q. It changes the speed, and no result. */
export type NttReduction = (typeof REDUCTIONS)[number];

/** The ring of polynomials mod X^n + 1 and q. */
export interface NttOptions {
  /** The number of coefficients: a power of two from 1 to 2^22. */
  readonly n: number;
  /** A prime below 2^31, with 2n dividing q - 1. */
  readonly q: number;
  /** A number of order 2n mod q. The default is the smallest. */
  readonly root?: number;
  /** Changes the speed, and no result. The default is `'barrett'`. */
  readonly reduction?: NttReduction;
}

export function checkParameters(options: NttOptions): Required<NttOptions> {
  const known = ['n', 'q', 'root', 'reduction'] as const;
  const { n, q, root, reduction = 'barrett' } = checkOptions(options, known);
  checkSize(n);
  checkModulus(q, n);
  if (!REDUCTIONS.includes(reduction)) {
    throw invalidArgument("reduction must be 'barrett' or 'montgomery'.");
  }
  if (root !== undefined && !(isWithin(root, 1, q - 1) && isRoot(root, n, q))) {
    throw invalidArgument(
      `root must be a whole number below q with root^${n} = -1 mod ${q}, ` +
        `such as ${smallestRoot(n, q)}, not ${shown(root)}.`,
    );
  }
  return { n, q, root: root ?? smallestRoot(n, q), reduction };
}

function checkSize(n: number): void {
  if (!isWithin(n, 1, MAX_N) || (n & (n - 1)) !== 0) {
    throw invalidArgument(`n must be a power of two from 1 to 2^22, not ${shown(n)}.`);
  }
}

function checkModulus(q: number, n: number): void {
  if (!isWithin(q, 3, Q_LIMIT - 1)) {
    throw invalidArgument(`q must be an odd prime below 2^31, not ${shown(q)}.`);
  }
  const factor = smallestFactor(q);
  if (factor !== q) {
    throw invalidArgument(`q must be prime, but ${q} is a multiple of ${factor}.`);
  }
  if ((q - 1) % (2 * n) !== 0) {
    const largest = ((q - 1) & (1 - q)) / 2;
    throw invalidArgument(
      `2n must divide q - 1, or no root of order 2n exists. For q = ${q}, n is at most ${largest}.`,
    );
  }
}

function isWithin(value: number, first: number, last: number): boolean {
  return Number.isInteger(value) && value >= first && value <= last;
}

function shown(value: unknown): string {
  return typeof value === 'number' ? `${value}` : `a value of type ${typeof value}`;
}
