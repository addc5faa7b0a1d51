/* Library contexts of the program's own. The default one has only the null provider here. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _POSIX_C_SOURCE 200809L
#include <openssl/encoder.h>
#include <openssl/pem.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suites.h"

enum { THREADS = 8, PROCESSES = 150 };

typedef struct {
  OSSL_LIB_CTX *context;
  OSSL_PROVIDER *standard;
  OSSL_PROVIDER *ours;
} own_context;

static pthread_barrier_t ready;

static own_context open_context(void) {
  OSSL_LIB_CTX *const context = OSSL_LIB_CTX_new();
  CHECK(OSSL_PROVIDER_add_builtin(context, "picnic", OSSL_provider_init) == 1);
  return (own_context){context, OSSL_PROVIDER_load(context, "default"), NULL};
}

static void close_context(own_context own) {
  OSSL_PROVIDER_unload(own.ours);
  OSSL_PROVIDER_unload(own.standard);
  OSSL_LIB_CTX_free(own.context);
}

static void *load_at_once(void *unused) {
  own_context own = open_context();
  (void)pthread_barrier_wait(&ready);
  own.ours = OSSL_PROVIDER_load(own.context, "picnic");
  CHECK(own.ours != NULL);
  close_context(own);
  return unused;
}

/* Only a process's first load adds the OID, so each try needs a new one. */
void test_loading(void) {
  for (size_t round = 0; round < PROCESSES; round++) {
    const pid_t child = fork();
    if (child == 0) {
      pthread_t threads[THREADS];
      CHECK(pthread_barrier_init(&ready, NULL, THREADS) == 0);
      for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&threads[i], NULL, load_at_once, NULL) == 0);
      }
      for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
      }
      _exit(EXIT_SUCCESS);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
  }
}

static bool encrypts(BIO *output, const EVP_PKEY *key, const char *properties) {
  OSSL_ENCODER_CTX *const encoder =
      OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo", NULL);
  (void)OSSL_ENCODER_CTX_set_cipher(encoder, "AES-256-CBC", properties);
  CHECK(OSSL_ENCODER_CTX_set_passphrase(encoder, (const uint8_t *)"sesame", 6) == 1);
  const bool is_written = OSSL_ENCODER_to_bio(encoder, output) == 1;
  OSSL_ENCODER_CTX_free(encoder);
  return is_written;
}

void test_own_context(void) {
  OSSL_PROVIDER *const nothing = OSSL_PROVIDER_load(NULL, "null");
  own_context own = open_context();
  own.ours = OSSL_PROVIDER_load(own.context, "picnic");
  EVP_PKEY *const key = generate_in(own.context, "picnic3-L1");
  BIO *const pem = BIO_new(BIO_s_mem());

  CHECK(!encrypts(pem, key, "provider=elsewhere") && has_reported("cannot encrypt the key"));
  CHECK(encrypts(pem, key, "provider=default"));
  EVP_PKEY *const opened = PEM_read_bio_PrivateKey_ex(pem, NULL, NULL, "sesame", own.context, NULL);
  CHECK(opened && EVP_PKEY_eq(opened, key) == 1);

  EVP_PKEY_free(opened);
  EVP_PKEY_free(key);
  BIO_free(pem);
  close_context(own);
  OSSL_PROVIDER_unload(nothing);
}
