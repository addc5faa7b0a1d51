/* Runs jobs on the runtime's own threads, which in Node are libuv's, and promises their results. */
#ifndef NODE_THREADS_H
#define NODE_THREADS_H

#include "jobs.h"
#include "values.h"

enum { NO_OUTPUT = -1 };

typedef struct threads threads;

/* NULL if there is no memory. */
threads *threads_open(void);

/* Frees everything, at once or when the last job ends. */
void threads_close(threads *self);

/* A promise of the status. If that is no failure, and `output` is the position of an argument, it
 * is of an ArrayBuffer with that argument as the operation left it, cut to the length that it gave.
 * Without memory for the job, it is the status itself. NULL if Node-API failed. */
napi_value threads_start(threads *self, napi_env env, operation *run, const call *request,
                         int output);

#endif
