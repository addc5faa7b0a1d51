/* The kernels against their definitions, on random shapes that Picnic itself never uses. */
#include <stdlib.h>

#include "hash/batch.h"
#include "lowmc/slicing.h"
#include "suites.h"

/* The items fill the widest vector twice, and a part of a third. */
enum { ITEMS = 19, MAX_FIELDS = 6, MAX_STRING_BYTES = 400, MAX_COLUMNS = 70, MAX_ROWS = 9 };

static hash_field random_field(void) {
  const size_t per_item = random_below(2);
  if (random_below(2)) {
    const size_t length = 1 + random_below(2);
    return (hash_field){.length = length,
                        .stride = per_item,
                        .number = random_below((size_t)200 << 8 * (length - 1))};
  }
  const size_t length = WORD_BYTES + random_below(random_below(2) ? 30 : MAX_STRING_BYTES);
  return (hash_field){.data = exact_copy(NULL, per_item ? ITEMS * length : length),
                      .stride = per_item * length,
                      .length = length};
}

static void hash_one(const shake_function *function, uint8_t *output, size_t length,
                     const hash_field *fields, size_t count, size_t item) {
  shake sponge;
  shake_start(&sponge, function);
  for (const hash_field *field = fields; field != fields + count; field++) {
    const uint64_t number = field->number + item * field->stride;
    shake_absorb(&sponge,
                 field->data ? field->data + item * field->stride : (const uint8_t *)&number,
                 field->length);
  }
  shake_finish(&sponge, output, length);
}

static void batch_equals_single_hashes(const picnic_backend *backend) {
  static const uint16_t items[ITEMS] = {6, 18, 0, 11, 3,  15, 1,  9,  5, 17,
                                        2, 13, 4, 8,  16, 7,  12, 10, 14};
  const shake_function function = {backend, random_below(2) ? SHAKE128_RATE : SHAKE256_RATE};
  const selection batch = {items, 1 + random_below(ITEMS)};
  const size_t length = 1 + random_below(MAX_STRING_BYTES);
  const size_t stride = round_up(length, WORD_BYTES);
  const string_array outputs = {exact_copy(NULL, ITEMS * stride), stride, length};
  hash_field fields[MAX_FIELDS];
  const size_t count = 1 + random_below(MAX_FIELDS);
  for (size_t i = 0; i < count; i++) {
    fields[i] = random_field();
  }

  shake_batch(&function, outputs, batch, fields, count);
  for (size_t i = 0; i < batch.count; i++) {
    uint8_t expected[MAX_STRING_BYTES];
    hash_one(&function, expected, length, fields, count, items[i]);
    CHECK(memcmp(string_at(outputs, items[i]), expected, length) == 0);
  }

  free_exact(outputs.data);
  for (size_t i = 0; i < count; i++) {
    if (fields[i].data) {
      free_exact((uint8_t *)fields[i].data);
    }
  }
}

static void transposition_swaps_bits(const picnic_backend *backend) {
  wire before[WORD_BITS];
  wire after[WORD_BITS];
  fill_random((uint8_t *)before, sizeof before);
  memcpy(after, before, sizeof after);
  const size_t lanes = 1 + random_below(WIRE_LANES);
  backend->transpose(after, 1, lanes);
  for (size_t lane = 0; lane < lanes; lane++) {
    const size_t bit = random_below(WORD_BITS);
    const size_t word_start = lane - lane % WORD_BITS;
    CHECK(get_bit(after[bit].bytes, lane) ==
          get_bit(before[lane % WORD_BITS].bytes, word_start + bit));
  }
}

static void product_equals_schoolbook(const picnic_backend *backend) {
  static wire scratch[MAX_WIDTH * PRODUCT_SCRATCH_WIRES];
  uint32_t strips[3 * MAX_ROWS] = {0};
  const bit_matrix matrix = {strips, 1 + random_below(MAX_ROWS), 1 + random_below(MAX_COLUMNS)};
  const size_t width = 1 + random_below(MAX_WIDTH);
  wire inputs[MAX_WIDTH * MAX_COLUMNS];
  wire sums[MAX_WIDTH * MAX_ROWS];
  wire expected[MAX_WIDTH * MAX_ROWS];
  fill_random((uint8_t *)inputs, sizeof inputs);
  fill_random((uint8_t *)sums, sizeof sums);
  memcpy(expected, sums, sizeof sums);
  for (size_t row = 0; row < matrix.rows; row++) {
    for (size_t column = 0; column < matrix.columns; column++) {
      if (random_below(2)) {
        strips[column / STRIP_COLUMNS * matrix.rows + row] |= 1U << column % STRIP_COLUMNS;
        add_wires(expected + row * width, inputs + column * width, width);
      }
    }
  }
  backend->add_product(sums, &matrix, inputs, width, scratch);
  CHECK(memcmp((uint8_t *)sums, (uint8_t *)expected, sizeof sums) == 0);
}

static void bits_are_copied_exactly(void) {
  const size_t count = 1 + random_below(300);
  const size_t to_bit = random_below(20);
  const size_t from_bit = random_below(20);
  const size_t to_bytes = divide_up(to_bit + count, 8);
  uint8_t *const from = exact_copy(NULL, divide_up(from_bit + count, 8));
  uint8_t *const before = exact_copy(NULL, to_bytes);
  uint8_t *const after = exact_copy(before, to_bytes);
  copy_bits(after, to_bit, from, from_bit, count);
  for (size_t bit = 0; bit < 8 * to_bytes; bit++) {
    const bool copied = bit >= to_bit && bit < to_bit + count;
    CHECK(get_bit(after, bit) ==
          (copied ? get_bit(from, from_bit + bit - to_bit) : get_bit(before, bit)));
  }
  free_exact(from);
  free_exact(before);
  free_exact(after);
}

void test_kernels(const picnic_backend *backend) {
  for (int run = 0; run < 500; run++) {
    batch_equals_single_hashes(backend);
    transposition_swaps_bits(backend);
    product_equals_schoolbook(backend);
    bits_are_copied_exactly();
  }
}
