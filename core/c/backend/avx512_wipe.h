/* Little other code writes zmm16 to zmm31, so a Keccak state would stay in them until a signal or
 * a core dump copied it to memory. Each kernel that sees secrets ends by clearing them. */
#ifndef BACKEND_AVX512_WIPE_H
#define BACKEND_AVX512_WIPE_H

#include "base/compiler.h"

ALWAYS_INLINE void wipe_upper_registers(void) {
#ifdef __AVX512F__
  /* Writing the lowest quarter of a register clears the rest. */
  __asm__ volatile(".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                   "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n\n"
                   ".endr"
                   :
                   :
                   : "memory", "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22",
                     "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30",
                     "xmm31");
#endif
}

#endif
