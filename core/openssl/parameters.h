/* OSSL_PARAM lists, whose usual helpers are in libcrypto. A list may be NULL. */
#ifndef PROVIDER_PARAMETERS_H
#define PROVIDER_PARAMETERS_H

#include <openssl/params.h>

#include "host.h"

/* NULL if it is not in the list. */
const OSSL_PARAM *find_parameter(const OSSL_PARAM *list, const char *name);

/* OpenSSL lets a provider pass over a parameter that it does not know. But whoever gives a seed,
 * say, relies on it. So this refuses any that is not among the `known`. */
bool check_all_known(const openssl_host *host, const OSSL_PARAM *list, const OSSL_PARAM *known);

/* Whether it is an integer of any width, and is 0. */
bool is_zero_parameter(const OSSL_PARAM *parameter);

/* These copy a value with its terminating zero, or point at one. Both fail for another type. */
bool read_text_parameter(const OSSL_PARAM *parameter, char *text, size_t capacity);
bool read_bytes_parameter(const OSSL_PARAM *parameter, picnic_bytes *bytes);

/* These answer a question if the list asks it, and fail if the answer does not fit. */
bool answer_number(OSSL_PARAM *list, const char *name, size_t number);
bool answer_text(OSSL_PARAM *list, const char *name, const char *text);
bool answer_bytes(OSSL_PARAM *list, const char *name, picnic_bytes bytes);

/* An entry of a list for OpenSSL to read. */
OSSL_PARAM text_parameter(const char *name, const char *text);

#endif
