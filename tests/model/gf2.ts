/** Vectors and matrices over GF(2). */

/** Bit i of a string (format.md, section 1) is `1n << i`. */
export type Vector = bigint;

/** A square matrix as its rows, row 0 first. */
export type Matrix = Vector[];

/** The `count` bits from bit `start` on. */
export function bitsAt(vector: Vector, start: number, count: number): Vector {
  return BigInt.asUintN(count, vector >> BigInt(start));
}

export const unit = (index: number): Vector => 1n << BigInt(index);

/** The sum of the vectors that the bits of `choice` pick. */
export function combine(vectors: Vector[], choice: Vector): Vector {
  return vectors.reduce((sum, vector, at) => (bitsAt(choice, at, 1) ? sum ^ vector : sum), 0n);
}

export function rank(matrix: Matrix): number {
  const basis: { row: Vector; pivot: Vector }[] = [];
  for (let row of matrix) {
    for (const earlier of basis) {
      if ((row & earlier.pivot) !== 0n) {
        row ^= earlier.row;
      }
    }
    if (row !== 0n) {
      basis.push({ row, pivot: row & -row });
    }
  }
  return basis.length;
}

const inverses = new WeakMap<Matrix, Matrix>();

export function inverse(matrix: Matrix): Matrix {
  const result = inverses.get(matrix) ?? invert(matrix);
  inverses.set(matrix, result);
  return result;
}

/** By Gauss-Jordan elimination, with the identity matrix in the high half of each row. */
function invert(matrix: Matrix): Matrix {
  const size = matrix.length;
  const rows = matrix.map((row, index) => row | (1n << BigInt(size + index)));
  for (let column = 0; column < size; column++) {
    const inColumn = (row: Vector) => bitsAt(row, column, 1) === 1n;
    const found = rows.findIndex((row, index) => index >= column && inColumn(row));
    const pivot = rows[found];
    rows[found] = rows[column];
    for (const [index, row] of rows.entries()) {
      rows[index] = inColumn(row) ? row ^ pivot : row;
    }
    rows[column] = pivot;
  }
  return rows.map((row) => bitsAt(row, size, size));
}

/**
 * The product whose bit i is the parity of (row i AND vector), which is also the XOR of the columns
 * that the vector selects. A signature takes tens of thousands of products, so the sums of each
 * eight columns are tabulated.
 */
export function multiply(matrix: Matrix, vector: Vector): Vector {
  const tables = columnSums(matrix);
  let product = 0n;
  let remaining = vector;
  for (let first = 0; first < tables.length; first += 4) {
    const word = Number(remaining & 0xffffffffn);
    for (let byte = 0; byte < 4 && first + byte < tables.length; byte++) {
      product ^= tables[first + byte][(word >>> (8 * byte)) & 0xff];
    }
    remaining >>= 32n;
  }
  return product;
}

const tabulatedSums = new WeakMap<Matrix, Vector[][]>();

function columnSums(matrix: Matrix): Vector[][] {
  let tables = tabulatedSums.get(matrix);
  if (tables === undefined) {
    const columns = transpose(matrix);
    tables = [];
    for (let start = 0; start < columns.length; start += 8) {
      tables.push(subsetSums(columns.slice(start, start + 8)));
    }
    tabulatedSums.set(matrix, tables);
  }
  return tables;
}

/** Entry k is the XOR of the vectors that the bits of k select. */
function subsetSums(vectors: Vector[]): Vector[] {
  let sums = [0n];
  for (const vector of vectors) {
    sums = sums.concat(sums.map((sum) => sum ^ vector));
  }
  return sums;
}

function transpose(matrix: Matrix): Matrix {
  // Binary numerals put the highest bit first, hence the two reversals.
  const numerals = matrix.map((row) => row.toString(2).padStart(matrix.length, '0')).reverse();
  const columns = matrix.map((_, digit) => numerals.map((numeral) => numeral[digit]).join(''));
  return columns.map((column) => BigInt(`0b${column}`)).reverse();
}
