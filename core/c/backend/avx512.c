#include "vec/avx512.h"

#include "backend/avx512_narrow.h"
#include "backend/backend.h"
#include "kernel/shake_lanes.h"
#include "kernel/start_sponges.h"

const picnic_backend picnic_backend_avx512 = {
    .keccak = avx512_keccak_single,
    .shake_batch = shake_lanes,
    .start_sponges = start_sponges,
    .transpose = avx512_transpose,
    .add_product = avx512_add_product,
};
