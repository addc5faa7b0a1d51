/* What the core asks of the compiler beyond C11. GCC and Clang both provide it. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The core reads byte strings as little-endian words."
#endif

/* For code whose arguments must fold to constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

/* UNROLL is for short loops whose arrays must live in registers. */
#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#define NO_UNROLL _Pragma("clang loop unroll(disable)")
#else
#define UNROLL _Pragma("GCC unroll 25")
#define NO_UNROLL _Pragma("GCC unroll 1")
#endif

/* No load or store is merged with, or moved past, one on the other side. */
#define COMPILER_BARRIER() __asm__ volatile("" : : : "memory")

/* The compiler forgets what it knows of a variable's value. MemorySanitizer cannot follow a
 * secret through assembly, even when that is empty. */
#ifdef PICNIC_CHECK_WITH_MSAN
#define FORGET(variable) ((void)(variable))
#else
#define FORGET(variable) __asm__("" : "+r"(variable))
#endif

/* The verify module leaves out paths that only add speed, since every page downloads it. */
#ifdef VERIFY_ONLY
#define FAVOURS_SIZE 1
#else
#define FAVOURS_SIZE 0
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
