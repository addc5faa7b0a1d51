/* What the glue of every module shares. ts/src is its only caller. */
#ifndef WASM_MODULE_H
#define WASM_MODULE_H

#include "backend/backend.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

#ifdef __wasm_simd128__
#define BACKEND (&picnic_backend_simd128)
enum { USES_SIMD = 1 };
#else
#define BACKEND (&picnic_backend_portable)
enum { USES_SIMD = 0 };
#endif

enum { PAGE_BYTES = 65536 };

/* The linker's name for the first byte after the stack and the data. */
extern uint8_t __heap_base; /* NOLINT(*-reserved-identifier,cert-dcl*) */

ALWAYS_INLINE uint8_t *heap_start(void) {
  return &__heap_base + (0 - (uintptr_t)&__heap_base) % PICNIC_ALIGNMENT;
}

ALWAYS_INLINE bool grow_memory_to(const uint8_t *end) {
  const size_t pages = divide_up((uintptr_t)end, PAGE_BYTES);
  const size_t present = __builtin_wasm_memory_size(0);
  return pages <= present || __builtin_wasm_memory_grow(0, pages - present) != SIZE_MAX;
}

#endif
