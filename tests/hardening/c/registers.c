/* Fills zmm16 to zmm31, calls a kernel of the AVX-512 backend, and expects them to be zero. */
#include "registers.h"

#ifdef __x86_64__
#include "hash/batch.h"

enum { REGISTERS = 16, REGISTER_BYTES = 64 };

/* This file is compiled without AVX-512, so the compiler keeps nothing in those registers. */
#define FOR_EACH_REGISTER(instruction)                                                             \
  ".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" instruction "\n.endr"

static void fill_registers(void) {
  __asm__ volatile(FOR_EACH_REGISTER("vpternlogd $255, %%zmm\\n, %%zmm\\n, %%zmm\\n")::: "memory");
}

static bool registers_are_zero(void) {
  static uint8_t saved[REGISTERS * REGISTER_BYTES];
  static const uint8_t zeros[sizeof saved];
  __asm__ volatile(FOR_EACH_REGISTER("vmovdqu64 %%zmm\\n, (\\n - 16) * 64(%0)")
                   :
                   : "r"(saved)
                   : "memory");
  return memcmp(saved, zeros, sizeof saved) == 0;
}

void expect_wiped_registers(const picnic_backend *backend) {
  static uint64_t state[KECCAK_WORDS];
  static wire wires[WORD_BITS];
  static wire scratch[PRODUCT_SCRATCH_WIRES];
  static const uint16_t item = 0;
  uint32_t strip = 1;
  const shake_function function = {backend, SHAKE128_RATE};
  const string_array strings = {(uint8_t *)state, sizeof state, sizeof state};
  const hash_field field = field_each(strings);

  fill_registers();
  CHECK(!registers_are_zero());

  fill_registers();
  backend->keccak(state);
  CHECK(registers_are_zero());

  fill_registers();
  shake_batch(&function, strings, (selection){&item, 1}, &field, 1);
  CHECK(registers_are_zero());

  fill_registers();
  backend->transpose(wires, 1, WIRE_LANES);
  CHECK(registers_are_zero());

  fill_registers();
  backend->add_product(wires, &(bit_matrix){&strip, 1, 1}, wires + 1, 1, scratch);
  CHECK(registers_are_zero());
}
#endif
