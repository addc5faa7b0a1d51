/* NewHope's polynomials and messages as bytes. Every store of a word runs past its fields, and the
 * next one overwrites the excess. */
#ifndef LATTICE_KERNEL_NEWHOPE_ENCODING_H
#define LATTICE_KERNEL_NEWHOPE_ENCODING_H

#include "lattice/kernel/newhope_fields.h"
#include "lattice/kernel/newhope_residues.h"

enum {
  NEWHOPE_HALF = NEWHOPE_Q / 2,
  NEWHOPE_PACKED_WORD_BYTES = 4 * NEWHOPE_PACKED_BITS / 8,
  /* Narrow fields are stored this many at a time, which is whole bytes for every vector size. */
  NEWHOPE_GROUP = 16,
};

static void newhope_pack(uint8_t *bytes, const int16_t *poly, size_t n) {
  for (size_t i = 0; i < n; i += INT16_LANES) {
    uint8_t *to[VEC_LANES];
    UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++, bytes += NEWHOPE_PACKED_WORD_BYTES) {
      to[lane] = bytes;
    }
    vec_scatter(to, 0, newhope_join(newhope_canonical(int16_load(poly + i)), NEWHOPE_PACKED_BITS));
  }
}

static void newhope_unpack(int16_t *poly, const uint8_t *bytes, size_t n) {
  for (size_t i = 0; i < n; i += INT16_LANES) {
    const uint8_t *from[VEC_LANES];
    UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++, bytes += NEWHOPE_PACKED_WORD_BYTES) {
      from[lane] = bytes;
    }
    int16_store(poly + i, newhope_split(vec_gather(from, 0), NEWHOPE_PACKED_BITS));
  }
}

/* floor((8x + 6144) / q) mod 8. The steps are at x = 1536t - 767, and 43/128 stands for a third. */
ALWAYS_INLINE int16_vec newhope_compress(int16_vec x) {
  return ((((newhope_canonical(x) + 767) >> 9) * 43) >> 7) & 7;
}

/* floor((tq + 4) / 8) */
ALWAYS_INLINE int16_vec newhope_decompress(int16_vec t) {
  return t * (NEWHOPE_Q / 8) + ((t + 4) >> 3);
}

static void newhope_hide_message(uint8_t *compressed, const int16_t *mask, const uint8_t *message,
                                 size_t n) {
  int16_t encoded[NEWHOPE_MESSAGE_BITS];
  for (size_t i = 0; i < NEWHOPE_MESSAGE_BITS; i += INT16_LANES) {
    int16_store(encoded + i, newhope_load_narrow(message, i, 1) * NEWHOPE_HALF);
  }
  for (size_t first = 0; first < n; first += NEWHOPE_GROUP) {
    const int16_t *const bits = encoded + first % NEWHOPE_MESSAGE_BITS;
    uint64_t group = 0;
    UNROLL
    for (size_t i = 0; i < NEWHOPE_GROUP; i += INT16_LANES) {
      const int16_vec fields =
          newhope_compress(int16_load(mask + first + i) + int16_load(bits + i));
      group |= newhope_join_narrow(fields, NEWHOPE_COMPRESSED_BITS)
               << (i * NEWHOPE_COMPRESSED_BITS);
    }
    store_word(compressed + first / 8 * NEWHOPE_COMPRESSED_BITS, group);
  }
}

/* Message bits `first` onwards. A bit is 1 if its copies are, in sum, near q/2. */
ALWAYS_INLINE int16_vec newhope_decode(const int16_t *mask, const uint8_t *compressed, size_t first,
                                       size_t n) {
  const int16_t threshold = (int16_t)(n / NEWHOPE_MESSAGE_BITS * NEWHOPE_Q / 4);
  int16_vec distance = {0};
  for (size_t i = first; i < n; i += NEWHOPE_MESSAGE_BITS) {
    const int16_vec fields = newhope_load_narrow(compressed, i, NEWHOPE_COMPRESSED_BITS);
    const int16_vec noisy = int16_load(mask + i) - newhope_decompress(fields);
    const int16_vec offset = newhope_canonical(noisy) - NEWHOPE_HALF;
    const int16_vec sign = offset >> 15;
    distance += (offset ^ sign) - sign;
  }
  return (int16_vec)((uint16_vec)(distance - threshold) >> 15);
}

static void newhope_reveal_message(uint8_t *message, const int16_t *mask, const uint8_t *compressed,
                                   size_t n) {
  for (size_t first = 0; first < NEWHOPE_MESSAGE_BITS; first += NEWHOPE_GROUP) {
    uint64_t group = 0;
    for (size_t i = 0; i < NEWHOPE_GROUP; i += INT16_LANES) {
      group |= newhope_join_narrow(newhope_decode(mask, compressed, first + i, n), 1) << i;
    }
    store_word(message + first / 8, group);
  }
}

#endif
