#include "jobs.h"

#include <stdlib.h>
#include <string.h>

#include "base/secrets.h"

static bool copy_arguments(job *work, const call *request) {
  size_t total = 0;
  for (size_t i = 0; i < request->count; i++) {
    if (request->arguments[i].length >= SIZE_MAX - total) {
      return false;
    }
    total += request->arguments[i].length;
  }
  work->copies = (buffer){malloc(total + 1), total};
  if (!work->copies.data) {
    return false;
  }
  work->request = *request;
  work->request.memory = &work->memory;
  uint8_t *next = work->copies.data;
  for (size_t i = 0; i < request->count; i++) {
    const buffer argument = request->arguments[i];
    if (argument.length > 0) {
      memcpy(next, argument.data, argument.length);
    }
    work->request.arguments[i].data = next;
    next += argument.length;
  }
  return true;
}

job *job_prepare(job_pool *pool, operation *run, const call *request) {
  if (!pool->first_idle) {
    pool->first_idle = calloc(1, sizeof(job));
  }
  job *const work = pool->first_idle;
  if (!work || !copy_arguments(work, request)) {
    return NULL;
  }
  pool->first_idle = work->next_idle;
  work->run = run;
  /* What a job that never ran reports. */
  work->result = PICNIC_FAULT;
  return work;
}

void job_run(job *work) {
  work->result = work->run(&work->request);
}

void job_finish(job_pool *pool, job *work) {
  wipe(work->copies.data, work->copies.length);
  free(work->copies.data);
  work->next_idle = pool->first_idle;
  pool->first_idle = work;
}

void job_pool_release(job_pool *pool) {
  while (pool->first_idle) {
    job *const work = pool->first_idle;
    pool->first_idle = work->next_idle;
    thread_memory_release(&work->memory);
    free(work);
  }
}
