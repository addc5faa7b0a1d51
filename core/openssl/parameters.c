#include "parameters.h"

#include <string.h>

const OSSL_PARAM *find_parameter(const OSSL_PARAM *list, const char *name) {
  for (; list && list->key; list++) {
    if (strcmp(list->key, name) == 0) {
      return list;
    }
  }
  return NULL;
}

bool check_all_known(const openssl_host *host, const OSSL_PARAM *list, const OSSL_PARAM *known) {
  for (; list && list->key; list++) {
    if (!find_parameter(known, list->key)) {
      return refuse(host, REASON_UNSUPPORTED, "It takes no %s here.", list->key);
    }
  }
  return true;
}

bool is_zero_parameter(const OSSL_PARAM *parameter) {
  const uint8_t *bytes = parameter->data;
  bool is_zero = bytes && (parameter->data_type == OSSL_PARAM_INTEGER ||
                           parameter->data_type == OSSL_PARAM_UNSIGNED_INTEGER);
  for (size_t i = 0; is_zero && i < parameter->data_size; i++) {
    is_zero = bytes[i] == 0;
  }
  return is_zero;
}

bool read_text_parameter(const OSSL_PARAM *parameter, char *text, size_t capacity) {
  const bool is_pointer = parameter->data_type == OSSL_PARAM_UTF8_PTR;
  if ((!is_pointer && parameter->data_type != OSSL_PARAM_UTF8_STRING) ||
      parameter->data_size >= capacity) {
    return false;
  }
  const char *source = is_pointer && parameter->data ? *(char **)parameter->data : parameter->data;
  const size_t length = source ? parameter->data_size : 0;
  memcpy(text, source ? source : "", length);
  text[length] = '\0';
  return true;
}

bool read_bytes_parameter(const OSSL_PARAM *parameter, picnic_bytes *bytes) {
  *bytes = (picnic_bytes){parameter->data, parameter->data ? parameter->data_size : 0};
  return parameter->data_type == OSSL_PARAM_OCTET_STRING;
}

static OSSL_PARAM *find_question(OSSL_PARAM *list, const char *name) {
  return (OSSL_PARAM *)find_parameter(list, name);
}

/* A question without room asks only for the size. */
static bool copy_answer(OSSL_PARAM *question, const void *answer, size_t size) {
  question->return_size = size;
  if (question->data && question->data_size >= size) {
    memcpy(question->data, answer, size);
  }
  return !question->data || question->data_size >= size;
}

bool answer_number(OSSL_PARAM *list, const char *name, size_t number) {
  OSSL_PARAM *const question = find_question(list, name);
  if (!question) {
    return true;
  }
  if (question->data_type != OSSL_PARAM_INTEGER &&
      question->data_type != OSSL_PARAM_UNSIGNED_INTEGER) {
    return false;
  }
  /* Each of our numbers is below 2^31, and the core runs only on little-endian CPUs. */
  const uint64_t wide = number;
  return copy_answer(question, &wide,
                     question->data_size == sizeof wide ? sizeof wide : sizeof(uint32_t));
}

bool answer_text(OSSL_PARAM *list, const char *name, const char *text) {
  OSSL_PARAM *const question = find_question(list, name);
  if (!question) {
    return true;
  }
  const size_t length = strlen(text);
  if (question->data_type == OSSL_PARAM_UTF8_PTR) {
    question->return_size = length;
    if (question->data) {
      *(const char **)question->data = text;
    }
    return true;
  }
  if (question->data_type != OSSL_PARAM_UTF8_STRING || !copy_answer(question, text, length)) {
    return false;
  }
  if (question->data && question->data_size > length) {
    ((char *)question->data)[length] = '\0';
  }
  return true;
}

bool answer_bytes(OSSL_PARAM *list, const char *name, picnic_bytes bytes) {
  OSSL_PARAM *const question = find_question(list, name);
  return !question || (question->data_type == OSSL_PARAM_OCTET_STRING &&
                       copy_answer(question, bytes.data, bytes.length));
}

OSSL_PARAM text_parameter(const char *name, const char *text) {
  return (OSSL_PARAM)OSSL_PARAM_utf8_string(name, (char *)text, strlen(text));
}
