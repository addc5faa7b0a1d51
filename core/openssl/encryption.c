/* Nothing that OpenSSL hands a provider can encrypt. So this one job borrows libcrypto's functions
 * from the running program by name, and is refused in a program that hides them. */
#include "encryption.h"

#include <dlfcn.h>
#include <openssl/pkcs12.h>
#include <pthread.h>
#include <string.h>

/* As the package does, where OpenSSL would take 2,048. */
enum { PBKDF2_ITERATIONS = 600000, PBES2 = -1, MAX_PASSPHRASE_BYTES = 1024 };

/* clang-format off */
#define FOR_EACH_BORROWED(apply) \
  apply(OSSL_LIB_CTX_new_child)  \
  apply(OSSL_LIB_CTX_free)       \
  apply(EVP_CIPHER_fetch)        \
  apply(EVP_CIPHER_free)         \
  apply(d2i_PKCS8_PRIV_KEY_INFO) \
  apply(PKCS8_PRIV_KEY_INFO_free) \
  apply(PKCS8_encrypt_ex)        \
  apply(i2d_X509_SIG)            \
  apply(X509_SIG_free)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE(name) __typeof__(name) *name;
typedef struct {
  FOR_EACH_BORROWED(DECLARE)
} libcrypto;

static bool find(void *program, const char *name, void *function) {
  const void *address = dlsym(program, name);
  memcpy(function, (const void *)&address, sizeof address);
  return address != NULL;
}

static bool borrow(libcrypto *crypto) {
  void *const program = dlopen(NULL, RTLD_NOW);
  if (!program) {
    return false;
  }
  bool has_all = true;
#define FIND(name) has_all &= find(program, #name, (void *)&crypto->name);
  FOR_EACH_BORROWED(FIND)
  dlclose(program);
  return has_all;
}

static size_t encrypt_in(const libcrypto *crypto, OSSL_LIB_CTX *context, uint8_t *output,
                         picnic_bytes der, const key_protection *protection,
                         picnic_bytes passphrase) {
  const char *properties = protection->properties[0] ? protection->properties : NULL;
  EVP_CIPHER *const cipher = crypto->EVP_CIPHER_fetch(context, protection->cipher, properties);
  PKCS8_PRIV_KEY_INFO *const plain =
      crypto->d2i_PKCS8_PRIV_KEY_INFO(NULL, &der.data, (long)der.length);
  X509_SIG *const encrypted =
      cipher && plain ? crypto->PKCS8_encrypt_ex(PBES2, cipher, (const char *)passphrase.data,
                                                 (int)passphrase.length, NULL, 0, PBKDF2_ITERATIONS,
                                                 plain, context, properties)
                      : NULL;
  const bool fits = encrypted && crypto->i2d_X509_SIG(encrypted, NULL) <= MAX_ENCRYPTED_KEY_BYTES;
  const int length = fits ? crypto->i2d_X509_SIG(encrypted, &output) : 0;
  crypto->X509_SIG_free(encrypted);
  /* This wipes its copy. */
  crypto->PKCS8_PRIV_KEY_INFO_free(plain);
  crypto->EVP_CIPHER_free(cipher);
  return length > 0 ? (size_t)length : 0;
}

/* A child has the providers and the properties of the context that loaded us. OpenSSL tells a
 * provider's children apart only by that provider, so there must be one at a time. */
static size_t encrypt_in_child(const libcrypto *crypto, const openssl_host *host, uint8_t *output,
                               picnic_bytes der, const key_protection *protection,
                               picnic_bytes passphrase) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  OSSL_LIB_CTX *const child = crypto->OSSL_LIB_CTX_new_child(host->handle, host->offered);
  const size_t length = child ? encrypt_in(crypto, child, output, der, protection, passphrase) : 0;
  crypto->OSSL_LIB_CTX_free(child);
  pthread_mutex_unlock(&lock);
  return length;
}

size_t encrypt_key(const openssl_host *host, uint8_t encrypted[MAX_ENCRYPTED_KEY_BYTES],
                   picnic_bytes der, const key_protection *protection) {
  libcrypto crypto;
  if (!borrow(&crypto)) {
    refuse(host, REASON_CANNOT_ENCRYPT, "This program hides libcrypto. Use \"openssl pkey\".");
    return 0;
  }
  char passphrase[MAX_PASSPHRASE_BYTES];
  size_t passphrase_length = 0;
  size_t length = 0;
  if (protection->ask &&
      protection->ask(passphrase, sizeof passphrase, &passphrase_length, NULL, protection->asker)) {
    length = encrypt_in_child(&crypto, host, encrypted, der, protection,
                              (picnic_bytes){(const uint8_t *)passphrase, passphrase_length});
  }
  picnic_wipe(passphrase, sizeof passphrase);
  if (length == 0) {
    refuse(host, REASON_CANNOT_ENCRYPT,
           "It needs a passphrase, and a cipher that PKCS#8 and the loaded providers have.");
  }
  return length;
}
