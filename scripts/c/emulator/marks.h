/* How a program under qemu tells tracer.c which stretch to report on. */
#ifndef EMULATOR_MARKS_H
#define EMULATOR_MARKS_H

#include <unistd.h>

/* A mark is a system call that nothing else makes. These are their numbers on 64-bit Arm. */
enum { START_SYSTEM_CALL = 173, END_SYSTEM_CALL = 177 };

static inline void start_trace(void) {
  (void)getppid();
}

static inline void end_trace(void) {
  (void)getegid();
}

#endif
