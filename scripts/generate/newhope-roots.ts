/** Generates the roots of unity of NewHope's transforms. */

import { wrapped, writeOrCheckHeader } from './generated-file.ts';

const Q = 12289;
/** Each gamma has order 2n. */
const RINGS = [
  { n: 512, gamma: 10968 },
  { n: 1024, gamma: 7 },
];
const ENTRIES_PER_LINE = 12;

function power(base: number, exponent: number): number {
  return Number(BigInt(base) ** BigInt(exponent) % BigInt(Q));
}

const invert = (residue: number): number => power(residue, Q - 2);

/** As core/c/lattice/kernel/newhope_types.h describes. */
function toFraction(residue: number): number {
  const centred = residue > Q / 2 ? residue - Q : residue;
  return Math.round((centred * 2 ** 15) / Q);
}

function rootTable(name: string, n: number, gamma: number): string {
  const fractions = [0];
  for (let distance = 1; distance < n; distance *= 2) {
    for (let offset = 0; offset < distance; offset++) {
      fractions.push(toFraction(power(gamma, ((2 * offset + 1) * n) / (2 * distance))));
    }
  }
  return `static const int16_t ${name}[${n}] = {\n${wrapped(fractions, '  ', ENTRIES_PER_LINE)}\n};`;
}

function ringEntry({ n, gamma }: (typeof RINGS)[number]): string {
  return `${rootTable(`roots_${n}`, n, gamma)}

${rootTable(`inverse_roots_${n}`, n, invert(gamma))}

static const newhope_ring ring_${n} = {
  .n = ${n},
  .roots = roots_${n},
  .inverse_roots = inverse_roots_${n},
  .inverse_of_n = ${toFraction(invert(n))},
};`;
}

writeOrCheckHeader(
  'lattice/newhope/rings.generated.h',
  `#include "lattice/kernel/newhope_types.h"

${RINGS.map(ringEntry).join('\n\n')}`,
);
