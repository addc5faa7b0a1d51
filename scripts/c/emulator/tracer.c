/* A plugin for qemu. For each stretch between two marks it prints how many instructions ran, and
 * a digest of the address of every block of code that ran and of every load and store. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "marks.h"

/* Debian ships no qemu-plugin.h. This is what is used of version 1, which qemu 7 and 8 take. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };
typedef void translation_callback(uint64_t id, struct qemu_plugin_tb *block);
typedef void execution_callback(unsigned cpu, void *data);
typedef void memory_callback(unsigned cpu, uint32_t info, uint64_t address, void *data);
typedef void return_callback(uint64_t id, unsigned cpu, int64_t number, int64_t result);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, translation_callback *callback);
void qemu_plugin_register_vcpu_syscall_ret_cb(uint64_t id, return_callback *callback);
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block,
                                          execution_callback *callback, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *instruction,
                                      memory_callback *callback, int flags, int kinds, void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);

const int qemu_plugin_version = 1;

typedef struct {
  uint64_t address;
  size_t instructions;
} code_block;

static uint64_t instructions;
static uint64_t digest;

static void record_address(uint64_t address) {
  digest = (digest ^ address) * 0x9E3779B97F4A7C15U;
  digest ^= digest >> 32;
}

static void on_execution(unsigned cpu, void *data) {
  (void)cpu;
  const code_block *block = data;
  instructions += block->instructions;
  record_address(block->address);
}

static void on_memory(unsigned cpu, uint32_t info, uint64_t address, void *data) {
  (void)cpu;
  (void)info;
  (void)data;
  record_address(address);
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *translated) {
  (void)id;
  /* It lives as long as the process. */
  code_block *const block = malloc(sizeof *block);
  if (!block) {
    abort();
  }
  *block = (code_block){qemu_plugin_tb_vaddr(translated), qemu_plugin_tb_n_insns(translated)};
  for (size_t i = 0; i < block->instructions; i++) {
    qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(translated, i), on_memory,
                                     NO_REGISTERS, LOADS_AND_STORES, NULL);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(translated, on_execution, NO_REGISTERS, block);
}

static void on_system_call(uint64_t id, unsigned cpu, int64_t number, int64_t result) {
  (void)id;
  (void)cpu;
  (void)result;
  if (number == START_SYSTEM_CALL) {
    instructions = digest = 0;
  } else if (number == END_SYSTEM_CALL) {
    printf("%" PRIu64 " %" PRIx64 "\n", instructions, digest);
    (void)fflush(stdout);
  }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  (void)info;
  (void)argc;
  (void)argv;
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
  qemu_plugin_register_vcpu_syscall_ret_cb(id, on_system_call);
  return 0;
}
