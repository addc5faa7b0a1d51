/* The provider's tests, through OpenSSL's own interface. */
#ifndef TESTS_OPENSSL_SUITES_H
#define TESTS_OPENSSL_SUITES_H

#include <openssl/evp.h>

#include "../harness.h"

/* AddressSanitizer's. clang-tidy lacks their header. */
/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
size_t __sanitizer_get_allocated_size(const volatile void *block);
size_t __sanitizer_get_current_allocated_bytes(void);
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

EVP_PKEY *generate_in(OSSL_LIB_CTX *library, const char *set_name);
EVP_PKEY *generate(const char *set_name);

/* Whether the provider gave this reason since the last call. It empties the queue of errors. */
bool has_reported(const char *reason);

/* Must come before any other call to OpenSSL. */
void watch_allocations(void);

void test_interface(void);
void test_options(void);
void test_decoders(void);
void test_wiping(void);
void test_handshakes(void);

/* These two load the provider themselves. */
void test_loading(void);
void test_own_context(void);

#endif
