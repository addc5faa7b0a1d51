#include "generation.h"

#include <openssl/core_names.h>
#include <stdlib.h>

#include "key.h"
#include "parameters.h"

#define DEFAULT_SET "picnic-L1-FS"

enum { MAX_SET_NAME_BYTES = 64 };

typedef struct {
  const openssl_host *host;
  const picnic_set *set;
  /* So that a caller who misses an error gets no other key than the one that they asked for. */
  bool is_refused;
} generation;

void *start_generation(void *provctx, int selection, const OSSL_PARAM params[]) {
  if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
    refuse(provctx, REASON_UNSUPPORTED, "It has no parameters to generate. Make a key.");
    return NULL;
  }
  generation *const job = malloc(sizeof *job);
  if (!job) {
    return NULL;
  }
  *job = (generation){provctx, picnic_set_named(DEFAULT_SET), false};
  if (!set_generation_options(job, params)) {
    free(job);
    return NULL;
  }
  return job;
}

int generate_like(void *genctx, void *templ) {
  generation *const job = genctx;
  if (templ && set_of_key(templ)) {
    job->set = set_of_key(templ);
  }
  return true;
}

const OSSL_PARAM *generation_options(void *genctx, void *provctx) {
  (void)genctx;
  (void)provctx;
  static const OSSL_PARAM options[] = {
      OSSL_PARAM_utf8_string(SET_PARAMETER, NULL, 0),
      /* These choose the algorithms that are fetched, and none is. */
      OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PROPERTIES, NULL, 0),
      OSSL_PARAM_END,
  };
  return options;
}

static bool read_options(generation *job, const OSSL_PARAM params[]) {
  if (find_parameter(params, OSSL_PKEY_PARAM_BITS)) {
    return refuse(job->host, REASON_UNSUPPORTED, "It takes no bits. Choose a set, by set:NAME.");
  }
  if (!check_all_known(job->host, params, generation_options(NULL, NULL))) {
    return false;
  }
  const OSSL_PARAM *set = find_parameter(params, SET_PARAMETER);
  if (!set) {
    return true;
  }
  char name[MAX_SET_NAME_BYTES];
  job->set = read_text_parameter(set, name, sizeof name) ? picnic_set_named(name) : NULL;
  return job->set || refuse(job->host, REASON_UNKNOWN_SET,
                            "Use a name such as " DEFAULT_SET ", picnic-L5-UR or picnic3-L1.");
}

int set_generation_options(void *genctx, const OSSL_PARAM params[]) {
  generation *const job = genctx;
  const bool is_read = read_options(job, params);
  job->is_refused |= !is_read;
  return is_read;
}

void *generate_key(void *genctx, OSSL_CALLBACK *cb, void *cbarg) {
  (void)cb;
  (void)cbarg;
  const generation *job = genctx;
  if (job->is_refused) {
    refuse(job->host, REASON_UNSUPPORTED, "An option was refused, so no key is made.");
    return NULL;
  }
  provider_key *const key = new_key(job->host);
  if (key && !check_status(job->host, picnic_generate_key_pair(&key->secret_half, &key->public_half,
                                                               job->set))) {
    free_key(key);
    return NULL;
  }
  return key;
}

void end_generation(void *genctx) {
  free(genctx);
}
