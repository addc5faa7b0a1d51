/* Encrypting a PKCS#8 key, which OpenSSL leaves to each provider's encoder. */
#ifndef PROVIDER_ENCRYPTION_H
#define PROVIDER_ENCRYPTION_H

#include "host.h"

enum { MAX_ENCRYPTED_KEY_BYTES = 512 };

typedef struct {
  /* As in "AES-256-CBC". */
  const char *cipher;
  /* As in "fips=yes", or empty. */
  const char *properties;
  OSSL_PASSPHRASE_CALLBACK *ask;
  void *asker;
} key_protection;

/* Writes an EncryptedPrivateKeyInfo, and returns its length or 0. */
size_t encrypt_key(const openssl_host *host, uint8_t encrypted[MAX_ENCRYPTED_KEY_BYTES],
                   picnic_bytes der, const key_protection *protection);

#endif
