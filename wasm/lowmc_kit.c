/* The LowMC kit in WebAssembly. An instance of the module holds one program for all its life. */
#include "lowmc_kit/compile.h"
#include "lowmc_kit/costs.h"
#include "lowmc_kit/experimental.h"
#include "lowmc_kit/single.h"
#include "signatures.h"

enum { INTERFACE_VERSION = 0x101 };

static size_t allocated;
static bool is_out_of_memory;

static lowmc_shape shape;
static program code;
static single_runner single;
static sliced_runner sliced;
static uint8_t *blocks;
static uint8_t *keys;
static experimental_scheme scheme;
static uint8_t *signature;

/* The limits on a shape keep the total far below 4 GB. */
static void *allocate(size_t bytes) {
  uint8_t *const start = heap_start() + allocated;
  allocated += round_up(bytes, PICNIC_ALIGNMENT);
  if (!grow_memory_to(heap_start() + allocated)) {
    is_out_of_memory = true;
    __builtin_trap();
  }
  return start;
}

static void allocate_runners(void) {
  single = single_allocate(&code);
  sliced_allocate(&sliced, &code, BACKEND);
  blocks = allocate(WIRE_LANES * divide_up(code.block_bits, 8) + WORD_BYTES);
  keys = allocate(WIRE_LANES * divide_up(code.key_bits, 8) + WORD_BYTES);
}

int EXPORT(interface_version)(void) {
  return INTERFACE_VERSION;
}

/* Tells why a call trapped. */
bool EXPORT(ran_out_of_memory)(void) {
  return is_out_of_memory;
}

void EXPORT(build_cipher)(size_t block_bits, size_t key_bits, size_t sboxes, size_t rounds,
                          bool has_invertible_corner, size_t branch_bits, lowmc_method method) {
  shape = (lowmc_shape){block_bits, sboxes, rounds};
  const lowmc_design design = {shape, key_bits, branch_bits, has_invertible_corner, method};
  compile_cipher(&code, allocate, &design);
  allocate_runners();
}

void EXPORT(build_layer)(size_t block_bits, size_t branch_bits) {
  const layer_design design = {.block_bits = block_bits, .branch_bits = branch_bits};
  compile_layer(&code, allocate, &design);
  allocate_runners();
}

/* Comes after build_cipher. Returns the length of the longest signature. */
size_t EXPORT(build_signer)(size_t repetitions) {
  experimental_prepare(&scheme, &sliced, &shape, repetitions);
  signature = allocate(picnic_max_signature_bytes(&scheme.set));
  return picnic_max_signature_bytes(&scheme.set);
}

size_t EXPORT(count_feistel_rounds)(size_t half_branches) {
  return feistel_rounds(half_branches);
}

const program_costs *EXPORT(count_costs)(void) {
  static program_costs costs;
  costs = costs_of(&code);
  return &costs;
}

/* Each has room for 256, end to end. The caller wipes them. */
uint8_t *EXPORT(block_buffer)(void) {
  return blocks;
}

uint8_t *EXPORT(cipher_key_buffer)(void) {
  return keys;
}

void EXPORT(run_each)(size_t count, bool backwards) {
  for (size_t i = 0; i < count; i++) {
    single_run(&single, blocks + i * divide_up(code.block_bits, 8),
               keys + i * divide_up(code.key_bits, 8), backwards);
  }
}

void EXPORT(run_sliced)(size_t count, bool backwards) {
  sliced_run(&sliced, blocks, keys, count, backwards);
}

picnic_status EXPORT(prepare)(unsigned id) {
  return id == EXPERIMENTAL_SET_ID && signature ? PICNIC_OK : PICNIC_MALFORMED_KEY;
}

picnic_resources resources_for(unsigned id) {
  (void)id;
  return scheme.resources;
}

uint8_t *signature_buffer(void) {
  return signature;
}
