#include "lowmc_kit/layer.h"

linear_layer layer_allocate(allocator *allocate, const layer_design *design) {
  const size_t n = design->block_bits;
  linear_layer layer = {.design = *design};
  if (design->branch_bits > 0) {
    layer.network = feistel_allocate(allocate, n, design->branch_bits);
  } else {
    layer.dense = gf2_allocate(allocate, n, n);
  }
  for (size_t i = 0; i < COUNT_OF(layer.scratch); i++) {
    layer.scratch[i] = gf2_allocate(allocate, n, n);
  }
  return layer;
}

/* The square from this row and column on. */
static bool is_invertible_from(const linear_layer *layer, size_t first) {
  const size_t size = layer->design.block_bits - first;
  const gf2_matrix rows = gf2_rows(&layer->dense, first, size);
  const gf2_matrix square = gf2_columns(&layer->scratch[0], &rows, first, size);
  return gf2_has_full_rank(&square);
}

void layer_draw(const linear_layer *layer, grain *stream, grain *start) {
  const size_t n = layer->design.block_bits;
  const size_t corner = layer->design.invertible_from;
  if (layer->design.branch_bits > 0) {
    *start = *stream;
    feistel_draw(&layer->network, stream, &layer->scratch[0]);
    return;
  }
  do {
    *start = *stream;
    gf2_draw(&layer->dense, n, n, stream);
  } while ((corner > 0 && !is_invertible_from(layer, corner)) || !is_invertible_from(layer, 0));
}

void layer_compile(program *code, const linear_layer *layer) {
  if (layer->design.branch_bits > 0) {
    feistel_compile(code, &layer->network);
  } else {
    layer_compile_matrix(code, layer, &layer->dense);
  }
}

void layer_compile_matrix(program *code, const linear_layer *layer, const gf2_matrix *matrix) {
  const gf2_matrix copy = gf2_copy(&layer->scratch[0], matrix);
  const gf2_matrix inverse = gf2_identity(&layer->scratch[1], matrix->rows);
  gf2_solve(&copy, &inverse);
  program_transform(code, matrix, &inverse);
}

gf2_matrix layer_times(const gf2_matrix *room, const linear_layer *layer,
                       const gf2_matrix *matrix) {
  const gf2_matrix product = gf2_zeros(room, matrix->rows, matrix->columns);
  if (layer->design.branch_bits > 0) {
    feistel_multiply(&product, &layer->network, matrix);
  } else {
    gf2_add_product(&product, &layer->dense, matrix);
  }
  return product;
}
