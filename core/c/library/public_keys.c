/* Reading a public key, by itself or from its file. */
#include <string.h>

#include "library/der.h"
#include "library/key_pairs.h"
#include "picnic/keys.h"

enum {
  BITS_PER_DIGIT = 6,
  /* The shortest key, in base64. */
  LEAST_KEY_DIGITS = 44,
  /* DER has some of these, and UTF-16 has zeros. No text has any. */
  LAST_BINARY_BYTE = 8,
};

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A PEM file, as far as it has been read (RFC 7468). */
typedef struct {
  enum { BEFORE_KEY, IN_KEY, AFTER_KEY, REFUSED } place;
  bool is_in_block;
  uint8_t der[MAX_KEY_DER_BYTES];
  size_t length;
  uint32_t bits;
  unsigned bit_count;
} pem_reading;

picnic_status picnic_read_public_key(picnic_public_key *public_key, picnic_bytes encoded) {
  if (!public_key) {
    return PICNIC_INVALID_ARGUMENT;
  }
  picnic_public_key copy = {0};
  const picnic_set *set = set_named_by(encoded);
  key_fields fields;
  const bool is_well_formed = set && decode_public_key(&fields, set, encoded);
  if (is_well_formed) {
    memcpy(copy.data, encoded.data, encoded.length);
    copy.length = encoded.length;
  }
  *public_key = copy;
  return is_well_formed ? PICNIC_OK : PICNIC_MALFORMED_KEY;
}

static bool is_space(uint8_t character) {
  return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static bool starts_with(picnic_bytes text, const char *start) {
  return text.length >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static picnic_bytes after(picnic_bytes text, size_t count) {
  return (picnic_bytes){text.data + count, text.length - count};
}

/* Takes the next line from `text`, without the white space in front of it. */
static picnic_bytes take_line(picnic_bytes *text) {
  while (text->length > 0 && is_space(text->data[0])) {
    *text = after(*text, 1);
  }
  picnic_bytes line = {text->data, 0};
  while (text->length > 0 && text->data[0] != '\n' && text->data[0] != '\r') {
    *text = after(*text, 1);
    line.length++;
  }
  return line;
}

static bool add_base64(pem_reading *pem, picnic_bytes line) {
  for (size_t i = 0; i < line.length; i++) {
    if (is_space(line.data[i]) || line.data[i] == '=') {
      continue;
    }
    const char *digit = memchr(digits, line.data[i], sizeof digits - 1);
    if (!digit || pem->length == sizeof pem->der) {
      return false;
    }
    pem->bits = (pem->bits << BITS_PER_DIGIT | (uint32_t)(digit - digits)) & UINT16_MAX;
    pem->bit_count += BITS_PER_DIGIT;
    if (pem->bit_count >= 8) {
      pem->bit_count -= 8;
      pem->der[pem->length++] = (uint8_t)(pem->bits >> pem->bit_count);
    }
  }
  return true;
}

static bool has_word(picnic_bytes line, const char *word) {
  while (line.length > 0 && !starts_with(line, word)) {
    line = after(line, 1);
  }
  return line.length > 0;
}

static bool has_binary_data(picnic_bytes line) {
  while (line.length > 0 && line.data[0] > LAST_BINARY_BYTE) {
    line = after(line, 1);
  }
  return line.length > 0;
}

static bool may_be_bare_key(picnic_bytes line) {
  size_t count = 0;
  while (count < line.length && memchr(digits, line.data[count], sizeof digits - 1)) {
    count++;
  }
  return count >= LEAST_KEY_DIGITS;
}

/* Of two keys, either might be meant, even where a file was joined on in the middle of a line. */
static void read_line(pem_reading *pem, picnic_bytes line) {
  static const char begin[] = "-----BEGIN PUBLIC KEY-----";
  const bool is_comment = starts_with(line, "#");
  if (starts_with(line, "-----")) {
    pem->is_in_block = starts_with(line, "-----BEGIN ");
  }
  const bool is_other_file = has_binary_data(line) || (!pem->is_in_block && may_be_bare_key(line));
  if (pem->place == BEFORE_KEY && starts_with(line, begin)) {
    pem->place = add_base64(pem, after(line, sizeof begin - 1)) ? IN_KEY : REFUSED;
  } else if (is_other_file || (!is_comment && has_word(line, begin))) {
    pem->place = REFUSED;
  } else if (pem->place == IN_KEY && starts_with(line, "-----END PUBLIC KEY-----")) {
    pem->place = AFTER_KEY;
  } else if (pem->place == IN_KEY) {
    pem->place = add_base64(pem, line) ? IN_KEY : REFUSED;
  }
}

static picnic_status read_pem(picnic_public_key *public_key, picnic_bytes text) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  if (starts_with(text, byte_order_mark)) {
    text = after(text, sizeof byte_order_mark - 1);
  }
  pem_reading pem = {.place = BEFORE_KEY};
  while (text.length > 0) {
    read_line(&pem, take_line(&text));
  }
  const picnic_bytes der = {pem.der, pem.place == AFTER_KEY ? pem.length : 0};
  return picnic_read_public_key(public_key, key_within_der(der, PUBLIC_KEY_INFO));
}

/* A line end may follow, as editors and shells add one. The key's own last byte may look like it.
 */
static picnic_status read_binary(picnic_public_key *public_key, picnic_bytes file) {
  for (;; file.length--) {
    const picnic_bytes key = key_within_der(file, PUBLIC_KEY_INFO);
    const picnic_status status = picnic_read_public_key(public_key, key.data ? key : file);
    if (status == PICNIC_OK || file.length == 0 || !is_space(file.data[file.length - 1])) {
      return status;
    }
  }
}

picnic_status picnic_import_public_key(picnic_public_key *public_key, picnic_bytes file) {
  if (!public_key || !file.data) {
    return picnic_read_public_key(public_key, file);
  }
  picnic_public_key found;
  const picnic_status status =
      read_binary(&found, file) == PICNIC_OK ? PICNIC_OK : read_pem(&found, file);
  *public_key = found;
  return status;
}
