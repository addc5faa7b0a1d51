/** Generates the table that BCNS's sampler compares its draws with. */

import { noiseTable } from '../../tests/model/bcns-noise.ts';
import { writeOrCheckHeader } from './generated-file.ts';

const LIMBS = 7;
const LIMB_BITS = 28;

function row(entry: bigint): string {
  const limbs = Array.from({ length: LIMBS }, (_, limb) => {
    const value = BigInt.asUintN(LIMB_BITS, entry >> BigInt(limb * LIMB_BITS));
    return `0x${value.toString(16).padStart(LIMB_BITS / 4, '0')}`;
  });
  return `  {${limbs.join(', ')}},`;
}

writeOrCheckHeader(
  'lattice/kernel/ntt_bcns_cdf.generated.h',
  `#include <stdint.h>

enum { BCNS_LIMBS = ${LIMBS}, BCNS_LIMB_BITS = ${LIMB_BITS} };

/* Entry i is floor(2^192 * P(|x| <= i)), with its least significant limb first. */
static const uint32_t bcns_cdf[][BCNS_LIMBS] = {
${noiseTable().map(row).join('\n')}
};`,
);
