/* The real signer, with the parties' linear layers computed by one of the kit's methods.
 *
 * The signer asks its backend for a product with the key's matrix, and then for one with each
 * round's. This backend answers by running the kit's program up to its next S-boxes. The signer
 * reads only those rows before it asks again, so the signature is the same. */
#include "../../wasm/module.h"
#include "lowmc/slicing.h"
#include "lowmc_kit/compile.h"
#include "lowmc_kit/experimental.h"

enum { MESSAGE_BYTES = 32 };

static program code;
static sliced_runner runners[MAX_WIDTH];
static const step *waiting_sboxes;
static picnic_backend stepping_backend;
static experimental_scheme scheme;
static picnic_bytes secret_key;
static uint8_t *signature;

static void *allocate(size_t bytes) {
  static size_t allocated;
  uint8_t *const start = heap_start() + allocated;
  allocated += round_up(bytes, PICNIC_ALIGNMENT);
  if (!grow_memory_to(heap_start() + allocated)) {
    __builtin_trap();
  }
  return start;
}

static void load_column(wire *cells, const wire *column, size_t count, size_t width) {
  for (size_t cell = 0; cell < count; cell++) {
    cells[cell] = column[cell * width];
  }
}

/* Returns the S-box step that it stopped at, or NULL at the end of the cipher. */
static const step *run_to_sboxes(const sliced_runner *runner, const step *now) {
  for (; now && now->kind != STEP_SBOXES; now = now->next) {
    sliced_run_step(runner, now, false);
  }
  return now;
}

/* The constant cell stays zero, since the signer has added the plaintext and constants already. */
static void step_program(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t width,
                         wire *scratch) {
  (void)scratch;
  const bool is_key = matrix->strips == lowmc_key_matrix(&scheme.constants.circuit).strips;
  const step *const first = is_key ? code.first : waiting_sboxes->next;
  for (size_t column = 0; column < width; column++) {
    const sliced_runner *runner = &runners[column];
    if (is_key) {
      sliced_wipe(runner);
      load_column(runner->cells + key_cell(&code), inputs + column, code.key_bits, width);
      sliced_run_step(runner, &code.schedule, false);
    } else {
      load_column(runner->cells, inputs + column, matrix->columns, width);
    }
    waiting_sboxes = run_to_sboxes(runner, first);
    const size_t rows = waiting_sboxes ? waiting_sboxes->count : code.block_bits;
    for (size_t row = 0; row < rows; row++) {
      add_wires(&sums[row * width + column], &runner->cells[row], 1);
    }
  }
}

static picnic_bytes read_message(const void *source, size_t index) {
  static const uint8_t message[MESSAGE_BYTES];
  (void)source;
  return (picnic_bytes){message, index == 0 ? sizeof message : 0};
}

/* Returns where signatures are written. */
uint8_t *EXPORT(prepare)(size_t block_bits, size_t sboxes, size_t rounds, size_t repetitions,
                         lowmc_method method) {
  const lowmc_shape shape = {block_bits, sboxes, rounds};
  compile_cipher(&code, allocate, &(lowmc_design){shape, block_bits, .method = method});
  for (size_t column = 0; column < MAX_WIDTH; column++) {
    sliced_allocate(&runners[column], &code, BACKEND);
  }
  experimental_prepare(&scheme, &runners[0], &shape, repetitions);
  stepping_backend = *BACKEND;
  stepping_backend.add_product = step_program;

  const size_t key_bytes = picnic_secret_key_bytes(&scheme.set);
  uint8_t *const key = allocate(key_bytes);
  if (picnic_complete_key(&scheme.resources, key) != PICNIC_OK) {
    __builtin_trap();
  }
  secret_key = (picnic_bytes){key, key_bytes};
  signature = allocate(picnic_max_signature_bytes(&scheme.set));
  return signature;
}

/* Signs deterministically, by the method or as the package does, and returns the length. */
size_t EXPORT(sign)(bool by_method) {
  picnic_resources resources = scheme.resources;
  resources.backend = by_method ? &stepping_backend : BACKEND;
  const picnic_message message = {.read = read_message};
  size_t length = 0;
  if (picnic_sign(&resources, signature, &length, &message, secret_key, (picnic_bytes){0}) !=
      PICNIC_OK) {
    __builtin_trap();
  }
  return length;
}
