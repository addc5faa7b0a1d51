/* The copies that the addon makes for another thread. */
#include <stdlib.h>
#include <string.h>

#include "../../../core/node/jobs.h"
#include "suites.h"

static const fixture *current;
static buffer watched;
static bool was_freed;

static void free_watching(void *memory) {
  if (memory == watched.data) {
    for (size_t i = 0; i < watched.length; i++) {
      CHECK(watched.data[i] == 0);
    }
    was_freed = true;
  }
  free(memory);
}

#define free free_watching
#include "../../../core/node/jobs.c" /* NOLINT(bugprone-suspicious-include) */
#undef free

static int check_copied_key(const call *request) {
  const buffer key = request->arguments[0];
  return picnic_check_key(&current->resources, (picnic_bytes){key.data, key.length});
}

void test_jobs(const fixture *test) {
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES];
  memcpy(key, test->secret_key.data, test->secret_key.length);
  CLASSIFY(key + 1, test->set->block_bytes);
  const call request = {.arguments = {{key, test->secret_key.length}, {NULL, 0}}, .count = 2};
  job_pool pool = {0};
  job *const work = job_prepare(&pool, check_copied_key, &request);
  CHECK(work != NULL);
  memset(key, 0xff, sizeof key);

  current = test;
  job_run(work);
  CHECK(work->result == PICNIC_OK);

  watched = work->copies;
  was_freed = false;
  job_finish(&pool, work);
  CHECK(was_freed);
  watched = (buffer){0};
  job_pool_release(&pool);
}
