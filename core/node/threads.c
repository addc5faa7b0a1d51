#include "threads.h"

#include <stdlib.h>
#include <string.h>

struct threads {
  job_pool pool;
  size_t under_way;
  bool is_closed;
};

typedef struct {
  threads *owner;
  job *work;
  int output;
  napi_deferred deferred;
  napi_async_work handle;
} promised_job;

threads *threads_open(void) {
  return calloc(1, sizeof(threads));
}

static void free_if_done(threads *self) {
  if (self->is_closed && self->under_way == 0) {
    job_pool_release(&self->pool);
    free(self);
  }
}

void threads_close(threads *self) {
  self->is_closed = true;
  free_if_done(self);
}

static napi_value result_of(napi_env env, const promised_job *promised) {
  const int status = promised->work->result;
  if (status < PICNIC_OK || promised->output == NO_OUTPUT) {
    return number_value(env, status);
  }
  const buffer output = promised->work->request.arguments[promised->output];
  const size_t length = status > 0 ? (size_t)status : output.length;
  napi_value value = NULL;
  void *data = NULL;
  if (napi_create_arraybuffer(env, length, &data, &value) != napi_ok) {
    return number_value(env, PICNIC_OUT_OF_MEMORY);
  }
  memcpy(data, output.data, length);
  return value;
}

static void release(napi_env env, promised_job *promised) {
  threads *const owner = promised->owner;
  if (promised->handle) {
    napi_delete_async_work(env, promised->handle);
  }
  job_finish(&owner->pool, promised->work);
  free(promised);
  owner->under_way--;
  free_if_done(owner);
}

static void execute(napi_env env, void *data) {
  (void)env;
  job_run(((promised_job *)data)->work);
}

/* A worker that is being ended takes no result, but its copies are wiped all the same. */
static void complete(napi_env env, napi_status status, void *data) {
  (void)status;
  promised_job *const promised = data;
  napi_value result = result_of(env, promised);
  if (result) {
    napi_resolve_deferred(env, promised->deferred, result);
  }
  release(env, promised);
}

static napi_value queue(napi_env env, promised_job *promised) {
  napi_value name = NULL;
  napi_value promise = NULL;
  const bool is_queued =
      napi_create_string_utf8(env, "picnic-pq", NAPI_AUTO_LENGTH, &name) == napi_ok &&
      napi_create_async_work(env, NULL, name, execute, complete, promised, &promised->handle) ==
          napi_ok &&
      napi_create_promise(env, &promised->deferred, &promise) == napi_ok &&
      napi_queue_async_work(env, promised->handle) == napi_ok;
  if (!is_queued) {
    release(env, promised);
    return NULL;
  }
  return promise;
}

napi_value threads_start(threads *self, napi_env env, operation *run, const call *request,
                         int output) {
  promised_job *const promised = malloc(sizeof *promised);
  job *const work = promised ? job_prepare(&self->pool, run, request) : NULL;
  if (!work) {
    free(promised);
    return number_value(env, PICNIC_OUT_OF_MEMORY);
  }
  *promised = (promised_job){.owner = self, .work = work, .output = output};
  self->under_way++;
  return queue(env, promised);
}
