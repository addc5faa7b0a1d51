/* provider-encoder(7): DER, PEM, and the text of `openssl pkey -text`. */
#include <openssl/core_names.h>
#include <stdlib.h>

#include "encryption.h"
#include "key.h"
#include "operations.h"
#include "parameters.h"
#include "text.h"

typedef enum { AS_DER, AS_PEM, AS_TEXT } output_form;

typedef struct {
  const openssl_host *host;
  key_structure structure;
  output_form form;
  /* So that a caller who misses an error does not get the key in the clear. */
  bool is_refused;
  bool must_encrypt;
  char cipher[64];
  /* They choose among the providers of the cipher, and of what derives its key. */
  char properties[256];
} encoder;

static void *create(const openssl_host *host, key_structure structure, output_form form) {
  encoder *const self = malloc(sizeof *self);
  if (self) {
    *self = (encoder){.host = host, .structure = structure, .form = form};
  }
  return self;
}

static const OSSL_PARAM *options(void *host) {
  (void)host;
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
      OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
      /* OpenSSL gives this to every encoder. A Picnic key has no parameters to leave out. */
      OSSL_PARAM_int(OSSL_ENCODER_PARAM_SAVE_PARAMETERS, NULL),
      OSSL_PARAM_END,
  };
  return list;
}

static int set_options(void *data, const OSSL_PARAM list[]) {
  encoder *const self = data;
  const OSSL_PARAM *cipher = find_parameter(list, OSSL_ENCODER_PARAM_CIPHER);
  const OSSL_PARAM *properties = find_parameter(list, OSSL_ENCODER_PARAM_PROPERTIES);
  if (cipher) {
    self->must_encrypt = cipher->data != NULL;
  }
  const bool is_read =
      (!cipher || read_text_parameter(cipher, self->cipher, sizeof self->cipher)) &&
      (!properties || read_text_parameter(properties, self->properties, sizeof self->properties)) &&
      check_all_known(self->host, list, options(NULL));
  self->is_refused |= !is_read;
  return is_read;
}

static bool write_and_wipe(const encoder *self, OSSL_CORE_BIO *output, text_buffer *text) {
  const bool is_written =
      !text->has_overflowed && write_all(self->host, output, text->characters, text->length);
  picnic_wipe(text, sizeof *text);
  return is_written;
}

static bool write_der_or_pem(const encoder *self, OSSL_CORE_BIO *output, const char *label,
                             picnic_bytes der) {
  if (self->form == AS_DER) {
    return write_all(self->host, output, der.data, der.length);
  }
  text_buffer text = {0};
  append_pem(&text, label, der);
  return write_and_wipe(self, output, &text);
}

static bool write_public_key(const encoder *self, OSSL_CORE_BIO *output, const provider_key *key) {
  uint8_t der[MAX_KEY_DER_BYTES];
  const size_t length = write_key_der(der, PUBLIC_KEY_INFO, public_bytes(key));
  return write_der_or_pem(self, output, "PUBLIC KEY", (picnic_bytes){der, length});
}

static bool write_secret_key(const encoder *self, OSSL_CORE_BIO *output, const provider_key *key,
                             const key_protection *protection) {
  if (key->secret_half.length == 0) {
    return refuse(self->host, REASON_INVALID_KEY, "It is only a public key.");
  }
  uint8_t bytes[MAX_KEY_DER_BYTES];
  const picnic_bytes der = {bytes, write_key_der(bytes, PRIVATE_KEY_INFO, secret_bytes(key))};
  bool is_written = false;
  if (self->must_encrypt) {
    uint8_t encrypted[MAX_ENCRYPTED_KEY_BYTES];
    const size_t length = encrypt_key(self->host, encrypted, der, protection);
    is_written = length > 0 && write_der_or_pem(self, output, "ENCRYPTED PRIVATE KEY",
                                                (picnic_bytes){encrypted, length});
  } else {
    is_written = write_der_or_pem(self, output, "PRIVATE KEY", der);
  }
  picnic_wipe(bytes, sizeof bytes);
  return is_written;
}

static bool write_description(const encoder *self, OSSL_CORE_BIO *output, const provider_key *key,
                              int selection) {
  const bool shows_secret =
      (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->secret_half.length > 0;
  text_buffer text = {0};
  append_text(&text, picnic_set_name(set_of_key(key)));
  append_text(&text, shows_secret ? " Private-Key:\npriv:\n" : " Public-Key:\n");
  if (shows_secret) {
    append_hex_lines(&text, secret_bytes(key));
  }
  append_text(&text, "pub:\n");
  append_hex_lines(&text, public_bytes(key));
  return write_and_wipe(self, output, &text);
}

static int encode(void *data, OSSL_CORE_BIO *output, const void *key, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *ask, void *asker) {
  const encoder *self = data;
  /* An abstract object is another encoder's output, and none comes before ours. */
  if (abstract || !key || !set_of_key(key)) {
    return refuse(self->host, REASON_INVALID_KEY, "The key is empty.");
  }
  if (self->is_refused) {
    return refuse(self->host, REASON_UNSUPPORTED, "An option was refused, so nothing is written.");
  }
  if (self->form == AS_TEXT) {
    return write_description(self, output, key, selection);
  }
  return self->structure == PUBLIC_KEY_INFO
             ? write_public_key(self, output, key)
             : write_secret_key(self, output, key,
                                &(key_protection){self->cipher, self->properties, ask, asker});
}

#define DEFINE_ENCODER(name, structure, form)                                                      \
  static void *name##_create(void *host) {                                                         \
    return create(host, structure, form);                                                          \
  }                                                                                                \
  static int name##_selects(void *host, int selection) {                                           \
    (void)host;                                                                                    \
    return (form) == AS_TEXT || selects_structure(selection, structure);                           \
  }                                                                                                \
  const OSSL_DISPATCH name[] = {PROVIDE(ENCODER_NEWCTX, name##_create),                            \
                                PROVIDE(ENCODER_FREECTX, free),                                    \
                                PROVIDE(ENCODER_SETTABLE_CTX_PARAMS, options),                     \
                                PROVIDE(ENCODER_SET_CTX_PARAMS, set_options),                      \
                                PROVIDE(ENCODER_DOES_SELECTION, name##_selects),                   \
                                PROVIDE(ENCODER_ENCODE, encode),                                   \
                                {0, NULL}}

DEFINE_ENCODER(public_der_encoder, PUBLIC_KEY_INFO, AS_DER);
DEFINE_ENCODER(public_pem_encoder, PUBLIC_KEY_INFO, AS_PEM);
DEFINE_ENCODER(private_der_encoder, PRIVATE_KEY_INFO, AS_DER);
DEFINE_ENCODER(private_pem_encoder, PRIVATE_KEY_INFO, AS_PEM);
DEFINE_ENCODER(text_encoder, PRIVATE_KEY_INFO, AS_TEXT);
