/* provider-signature(7). Like Ed25519, Picnic signs the message itself and takes no digest. */
#include <openssl/core_names.h>
#include <stdlib.h>
#include <string.h>

#include "operations.h"
#include "parameters.h"
#include "tls.h"

typedef struct {
  const openssl_host *host;
  /* OpenSSL keeps it alive for as long as this. */
  const provider_key *key;
  /* A message that comes in parts is gathered, because signing reads it twice. */
  uint8_t *message;
  size_t length;
  size_t capacity;
  uint8_t context[PICNIC_MAX_CONTEXT_BYTES];
  size_t context_length;
  /* So that a caller who misses an error does not sign, or accept, what they did not mean to. */
  bool is_refused;
} signature_job;

static void *create(void *host, const char *properties) {
  /* These choose the algorithms that are fetched, and none is. */
  (void)properties;
  signature_job *const job = calloc(1, sizeof *job);
  if (job) {
    job->host = host;
  }
  return job;
}

/* The message may be private. */
static void free_message(const signature_job *job) {
  if (job->message) {
    picnic_wipe(job->message, job->capacity);
    free(job->message);
  }
}

static void destroy(void *job) {
  free_message(job);
  free(job);
}

static int add_to_message(void *data, const unsigned char *part, size_t length) {
  signature_job *const job = data;
  if (length == 0) {
    return true;
  }
  if (length > job->capacity - job->length) {
    const bool can_double = length <= SIZE_MAX / 2 - job->length;
    const size_t capacity = 2 * job->length + length;
    uint8_t *const larger = can_double ? malloc(capacity) : NULL;
    if (!larger) {
      return check_status(job->host, PICNIC_OUT_OF_MEMORY);
    }
    if (job->message) {
      memcpy(larger, job->message, job->length);
    }
    free_message(job);
    job->message = larger;
    job->capacity = capacity;
  }
  memcpy(job->message + job->length, part, length);
  job->length += length;
  return true;
}

static void *duplicate(void *data) {
  const signature_job *job = data;
  signature_job *const copy = create((void *)job->host, NULL);
  if (!copy) {
    return NULL;
  }
  *copy = *job;
  copy->message = NULL;
  copy->length = copy->capacity = 0;
  if (!add_to_message(copy, job->message, job->length)) {
    destroy(copy);
    return NULL;
  }
  return copy;
}

static const OSSL_PARAM *options(void *job, void *host) {
  (void)job;
  (void)host;
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_CONTEXT_STRING, NULL, 0),
      OSSL_PARAM_END,
  };
  return list;
}

/* Beside the context, it takes only what asks for that which it does anyway. */
static bool read_option(signature_job *job, const OSSL_PARAM *option) {
  const char *name = option->key;
  if (strcmp(name, OSSL_SIGNATURE_PARAM_CONTEXT_STRING) == 0) {
    picnic_bytes context;
    if (!read_bytes_parameter(option, &context) || context.length > sizeof job->context) {
      return refuse(job->host, REASON_UNSUPPORTED, "A context has at most 255 bytes.");
    }
    job->context_length = context.length;
    if (context.length > 0) {
      memcpy(job->context, context.data, context.length);
    }
    return true;
  }
  if (strcmp(name, OSSL_SIGNATURE_PARAM_DIGEST) == 0) {
    return option->data_size == 0 || refuse(job->host, REASON_UNSUPPORTED,
                                            "It signs the message itself, and takes no digest.");
  }
  if (strcmp(name, "deterministic") == 0 || strcmp(name, OSSL_SIGNATURE_PARAM_NONCE_TYPE) == 0) {
    return is_zero_parameter(option) ||
           refuse(job->host, REASON_UNSUPPORTED,
                  "Its signatures are hedged, and never deterministic.");
  }
  /* libssl may say which version it signs for, and it offers Picnic only in one. */
  const bool is_of_no_effect =
      strcmp(name, OSSL_SIGNATURE_PARAM_PROPERTIES) == 0 || strcmp(name, "tls-version") == 0;
  return is_of_no_effect || refuse(job->host, REASON_UNSUPPORTED, "It takes no %s here.", name);
}

static int set_options(void *data, const OSSL_PARAM list[]) {
  signature_job *const job = data;
  for (; list && list->key; list++) {
    if (!read_option(job, list)) {
      job->is_refused = true;
      return false;
    }
  }
  return true;
}

static bool check_nothing_refused(const signature_job *job) {
  return !job->is_refused ||
         refuse(job->host, REASON_UNSUPPORTED, "An option was refused. Start again without it.");
}

static picnic_bytes context_of(const signature_job *job) {
  return (picnic_bytes){job->context_length > 0 ? job->context : NULL, job->context_length};
}

/* Without a key, it starts again with the one that it has, and with its options. */
static int start(void *data, void *key, const OSSL_PARAM list[]) {
  signature_job *const job = data;
  job->length = 0;
  if (key) {
    job->context_length = 0;
    job->is_refused = false;
  }
  job->key = key ? key : job->key;
  if (!job->key || !set_of_key(job->key)) {
    return refuse(job->host, REASON_INVALID_KEY, "The key is empty.");
  }
  return set_options(job, list);
}

static int start_with_digest(void *job, const char *digest, void *key, const OSSL_PARAM list[]) {
  const OSSL_PARAM as_option[] = {text_parameter(OSSL_SIGNATURE_PARAM_DIGEST, digest ? digest : ""),
                                  OSSL_PARAM_END};
  return start(job, key, list) && set_options(job, as_option);
}

/* Without an output, it gives the most room that one can need. */
static int sign(void *data, unsigned char *output, size_t *length, size_t room,
                const unsigned char *message_data, size_t message_length) {
  const signature_job *job = data;
  const provider_key *key = job->key;
  const picnic_bytes message = {message_data, message_length};
  const size_t longest = picnic_max_signature_bytes(set_of_key(key));
  if (key->secret_half.length == 0) {
    return refuse(key->host, REASON_INVALID_KEY, "A public key cannot sign.");
  }
  if (!output) {
    *length = longest;
    return true;
  }
  if (room < longest) {
    return refuse(key->host, REASON_OPERATION_FAILED, "The signature needs %zu bytes.", longest);
  }
  picnic_signature signature;
  if (!check_nothing_refused(job) || !check_room_in_tls(key, message) ||
      !check_status(key->host, picnic_sign_with_context(&signature, message, context_of(job),
                                                        secret_bytes(key)))) {
    return false;
  }
  memcpy(output, signature.data, signature.length);
  *length = signature.length;
  picnic_free_signature(&signature);
  return true;
}

static int sign_gathered(void *data, unsigned char *output, size_t *length, size_t room) {
  const signature_job *job = data;
  return sign(data, output, length, room, job->message, job->length);
}

static int verify(void *data, const unsigned char *signature, size_t length,
                  const unsigned char *message, size_t message_length) {
  const signature_job *job = data;
  const picnic_verdict verdict = picnic_verify_with_context(
      (picnic_bytes){signature, length}, (picnic_bytes){message, message_length}, context_of(job),
      public_bytes(job->key));
  return check_nothing_refused(job) && check_status(job->host, verdict.reason) && verdict.is_valid;
}

static int verify_gathered(void *data, const unsigned char *signature, size_t length) {
  const signature_job *job = data;
  return verify(data, signature, length, job->message, job->length);
}

/* OpenSSL would let the parts that came before be lost. */
static bool check_nothing_gathered(const signature_job *job) {
  return job->length == 0 ||
         refuse(job->host, REASON_UNSUPPORTED, "Give the message whole or in parts, and not both.");
}

static int sign_whole(void *job, unsigned char *output, size_t *length, size_t room,
                      const unsigned char *message, size_t message_length) {
  return check_nothing_gathered(job) && sign(job, output, length, room, message, message_length);
}

static int verify_whole(void *job, const unsigned char *signature, size_t length,
                        const unsigned char *message, size_t message_length) {
  return check_nothing_gathered(job) && verify(job, signature, length, message, message_length);
}

static const OSSL_PARAM *known_facts(void *job, void *host) {
  (void)job;
  (void)host;
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0), OSSL_PARAM_END};
  return list;
}

static int tell_facts(void *job, OSSL_PARAM list[]) {
  (void)job;
  return answer_bytes(list, OSSL_SIGNATURE_PARAM_ALGORITHM_ID, signature_algorithm_der());
}

const OSSL_DISPATCH signature_functions[] = {
    PROVIDE(SIGNATURE_NEWCTX, create),
    PROVIDE(SIGNATURE_FREECTX, destroy),
    PROVIDE(SIGNATURE_DUPCTX, duplicate),
    PROVIDE(SIGNATURE_SETTABLE_CTX_PARAMS, options),
    PROVIDE(SIGNATURE_SET_CTX_PARAMS, set_options),
    PROVIDE(SIGNATURE_GETTABLE_CTX_PARAMS, known_facts),
    PROVIDE(SIGNATURE_GET_CTX_PARAMS, tell_facts),
    PROVIDE(SIGNATURE_SIGN_INIT, start),
    PROVIDE(SIGNATURE_SIGN, sign),
    PROVIDE(SIGNATURE_VERIFY_INIT, start),
    PROVIDE(SIGNATURE_VERIFY, verify),
    PROVIDE(SIGNATURE_DIGEST_SIGN_INIT, start_with_digest),
    PROVIDE(SIGNATURE_DIGEST_SIGN, sign_whole),
    PROVIDE(SIGNATURE_DIGEST_SIGN_UPDATE, add_to_message),
    PROVIDE(SIGNATURE_DIGEST_SIGN_FINAL, sign_gathered),
    PROVIDE(SIGNATURE_DIGEST_VERIFY_INIT, start_with_digest),
    PROVIDE(SIGNATURE_DIGEST_VERIFY, verify_whole),
    PROVIDE(SIGNATURE_DIGEST_VERIFY_UPDATE, add_to_message),
    PROVIDE(SIGNATURE_DIGEST_VERIFY_FINAL, verify_gathered),
#ifdef OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT
    PROVIDE(SIGNATURE_SIGN_MESSAGE_INIT, start),
    PROVIDE(SIGNATURE_VERIFY_MESSAGE_INIT, start),
#endif
    {0, NULL},
};
