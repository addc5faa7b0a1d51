#include "vec/avx512.h"

#include "backend/avx512_narrow.h"
#include "backend/avx512_wipe.h"
#include "backend/backend.h"
#include "kernel/shake_lanes.h"
#include "kernel/start_sponges.h"

static void shake_and_wipe(size_t rate, const string_array *outputs, const selection *batch,
                           const hash_field *fields, size_t field_count, passenger *rider) {
  shake_lanes(rate, outputs, batch, fields, field_count, rider);
  wipe_upper_registers();
}

const picnic_backend picnic_backend_avx512 = {
    .keccak = avx512_keccak_single,
    .shake_batch = shake_and_wipe,
    /* Only verification uses this, so its input is public. */
    .start_sponges = start_sponges,
    .transpose = avx512_transpose,
    .add_product = avx512_add_product,
};
