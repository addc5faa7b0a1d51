/* Runs the suite that the argument names, with the provider built in. */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "suites.h"

EVP_PKEY *generate_in(OSSL_LIB_CTX *library, const char *set_name) {
  EVP_PKEY_CTX *const context = EVP_PKEY_CTX_new_from_name(library, "picnic", NULL);
  EVP_PKEY *key = NULL;
  CHECK(EVP_PKEY_keygen_init(context) == 1);
  CHECK(EVP_PKEY_CTX_ctrl_str(context, "set", set_name) == 1);
  CHECK(EVP_PKEY_generate(context, &key) == 1);
  EVP_PKEY_CTX_free(context);
  return key;
}

EVP_PKEY *generate(const char *set_name) {
  return generate_in(NULL, set_name);
}

bool has_reported(const char *reason) {
  bool is_found = false;
  for (unsigned long error = ERR_get_error(); error != 0; error = ERR_get_error()) {
    const char *text = ERR_reason_error_string(error);
    is_found |= text && strcmp(text, reason) == 0;
  }
  return is_found;
}

static void run_with_provider(void (*run)(void)) {
  CHECK(OSSL_PROVIDER_add_builtin(NULL, "picnic", OSSL_provider_init) == 1);
  OSSL_PROVIDER *const standard = OSSL_PROVIDER_load(NULL, "default");
  OSSL_PROVIDER *const ours = OSSL_PROVIDER_load(NULL, "picnic");
  CHECK(standard && ours);
  run();
  OSSL_PROVIDER_unload(ours);
  OSSL_PROVIDER_unload(standard);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
    bool needs_provider;
  } suites[] = {
      {"interface", test_interface, true},      {"options", test_options, true},
      {"decoders", test_decoders, true},        {"wiping", test_wiping, true},
      {"handshakes", test_handshakes, true},    {"loading", test_loading, false},
      {"own-context", test_own_context, false},
  };

  watch_allocations();
  for (size_t i = 0; argc == 2 && i < COUNT_OF(suites); i++) {
    if (strcmp(argv[1], suites[i].name) == 0) {
      suites[i].needs_provider ? run_with_provider(suites[i].run) : suites[i].run();
      return EXIT_SUCCESS;
    }
  }
  return EXIT_FAILURE;
}
