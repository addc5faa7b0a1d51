/* The transforms' operations: they check lengths, lay out memory, and wipe. */
#include "lattice/operations.h"

#include "base/arena.h"
#include "base/secrets.h"
#include "lattice/ntt/plan.h"

/* The buffers of all but `ntt_table`. SPARE is room for two polynomials, or empty if n is at most
 * MAX_N_IN_WORKSPACE. There is a table for each direction that an operation goes in. */
enum { RESULT, SPARE, FIRST_OPERAND };
enum { MAX_N_IN_WORKSPACE = 8192, MAX_OPERANDS = 2, MAX_TABLES = 2 };

typedef struct {
  ntt_plan plans[MAX_TABLES];
  const uint8_t *operands[MAX_OPERANDS];
  uint8_t *result;
  uint8_t *factor;
  uint8_t *scratch;
} ntt_job;

typedef struct {
  void (*compute)(const ntt_job *job);
  size_t operands;
  size_t tables;
} ntt_task;

static bool is_power_of_two(size_t n) {
  return n > 0 && (n & (n - 1)) == 0;
}

static bool lengths_fit(const picnic_room *buffers, const ntt_task *task, size_t n) {
  const size_t bytes = n * COEFFICIENT_BYTES;
  bool fit = is_power_of_two(n) && buffers[RESULT].length == bytes &&
             buffers[SPARE].length == (n > MAX_N_IN_WORKSPACE ? 2 * bytes : 0);
  for (size_t i = 0; i < task->operands + task->tables; i++) {
    fit &= buffers[FIRST_OPERAND + i].length == (i < task->operands ? bytes : NTT_TABLE_BYTES(n));
  }
  return fit;
}

static const uint8_t *spread_over_rows(const uint8_t *coefficients, size_t n, arena *space) {
  uint8_t *const rows = arena_take(space, ntt_words(n) * COEFFICIENT_BYTES);
  for (size_t i = 0; i < ntt_words(n); i++) {
    store_coefficient(rows, i, load_coefficient(coefficients, i / NTT_ROW_WORDS));
  }
  return rows;
}

static NEVER_INLINE void perform(const picnic_lattice_call *call, const ntt_task *task, size_t n,
                                 arena *space) {
  const picnic_room *const buffers = call->buffers;
  const size_t bytes = ntt_words(n) * COEFFICIENT_BYTES;
  const bool is_spread = ntt_words(n) > n;
  const bool has_spare = n > MAX_N_IN_WORKSPACE;

  ntt_job job = {.result = is_spread ? arena_take(space, bytes) : buffers[RESULT].data};
  job.scratch = has_spare ? buffers[SPARE].data : arena_take(space, bytes);
  if (task->operands > 1) {
    job.factor = has_spare ? buffers[SPARE].data + bytes : arena_take(space, bytes);
  }
  for (size_t i = 0; i < task->operands; i++) {
    const uint8_t *const operand = buffers[FIRST_OPERAND + i].data;
    job.operands[i] = is_spread ? spread_over_rows(operand, n, space) : operand;
  }
  for (size_t i = 0; i < task->tables; i++) {
    job.plans[i] = ntt_open(call->kernels, buffers[FIRST_OPERAND + task->operands + i].data, n);
  }

  task->compute(&job);

  for (size_t i = 0; is_spread && i < n; i++) {
    store_coefficient(buffers[RESULT].data, i, load_coefficient(job.result, i * NTT_ROW_WORDS));
  }
  if (has_spare) {
    wipe(buffers[SPARE].data, buffers[SPARE].length);
  }
}

static picnic_status run_task(const picnic_lattice_call *call, ntt_task task) {
  const size_t n = call->buffers[RESULT].length / COEFFICIENT_BYTES;
  if (!lengths_fit(call->buffers, &task, n)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  arena space = {.memory = call->workspace};
  perform(call, &task, n, &space);
  arena_wipe(&space);
  wipe_stack();
  return PICNIC_OK;
}

static void compute_forward(const ntt_job *job) {
  ntt_forward(job->plans, job->result, job->operands[0], job->scratch);
}

static void compute_inverse(const ntt_job *job) {
  ntt_inverse(job->plans, job->result, job->operands[0], job->scratch);
}

static void compute_pointwise(const ntt_job *job) {
  const ntt_plan *const plan = job->plans;
  plan->arithmetic->scale(job->result, job->operands[0], plan->header.one, &plan->shape);
  plan->arithmetic->scale(job->factor, job->operands[1], plan->header.radix, &plan->shape);
  ntt_multiply(plan, job->result, job->factor);
}

static void compute_product(const ntt_job *job) {
  ntt_forward(&job->plans[0], job->result, job->operands[0], job->scratch);
  ntt_forward_factor(&job->plans[0], job->factor, job->operands[1], job->scratch);
  ntt_multiply(&job->plans[0], job->result, job->factor);
  ntt_inverse(&job->plans[1], job->result, job->result, job->scratch);
}

static picnic_status forward(const picnic_lattice_call *call) {
  return run_task(call, (ntt_task){compute_forward, .operands = 1, .tables = 1});
}

static picnic_status inverse(const picnic_lattice_call *call) {
  return run_task(call, (ntt_task){compute_inverse, .operands = 1, .tables = 1});
}

static picnic_status pointwise(const picnic_lattice_call *call) {
  return run_task(call, (ntt_task){compute_pointwise, .operands = 2, .tables = 1});
}

static picnic_status product(const picnic_lattice_call *call) {
  return run_task(call, (ntt_task){compute_product, .operands = 2, .tables = 2});
}

/* A table, from three words: q, the root and the reduction. The caller proves q and the root. */
static picnic_status table(const picnic_lattice_call *call) {
  const picnic_room output = call->buffers[0];
  const picnic_room parameters = call->buffers[1];
  const size_t n = (output.length - sizeof(ntt_header)) / sizeof(ntt_factor);
  if (output.length < sizeof(ntt_header) || output.length != NTT_TABLE_BYTES(n) ||
      !is_power_of_two(n) || parameters.length != 3 * COEFFICIENT_BYTES) {
    return PICNIC_INVALID_ARGUMENT;
  }
  const uint32_t q = load_coefficient(parameters.data, 0);
  const uint32_t reduction = load_coefficient(parameters.data, 2);
  if (q < 3 || q > INT32_MAX || reduction >= NTT_REDUCTIONS) {
    return PICNIC_INVALID_ARGUMENT;
  }
  ntt_fill_table(output.data, n, ntt_modulus_of(q), load_coefficient(parameters.data, 1),
                 reduction);
  return PICNIC_OK;
}

const picnic_lattice_operation ntt_operations[] = {
    {"ntt_table", table},         {"ntt_forward", forward}, {"ntt_inverse", inverse},
    {"ntt_pointwise", pointwise}, {"ntt_product", product}, {0},
};
