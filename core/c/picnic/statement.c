#include "picnic/statement.h"

void derive_randomness(const statement *claim, picnic_bytes entropy, uint8_t *output,
                       size_t length) {
  shake sponge;
  shake_start(&sponge, &claim->xof);
  shake_absorb(&sponge, claim->key.secret, claim->set->block_bytes);
  shake_absorb_message(&sponge, claim->message);
  absorb_public_key(&sponge, claim);
  shake_absorb_u16(&sponge, claim->set->cipher.block_bits);
  shake_absorb(&sponge, entropy.data, entropy.length);
  shake_finish(&sponge, output, length);
}

void absorb_public_key(shake *sponge, const statement *claim) {
  shake_absorb(sponge, claim->key.ciphertext, 2 * claim->set->block_bytes);
}

void rehash_challenge(const statement *claim, uint8_t *digest) {
  shake sponge;
  shake_start(&sponge, &claim->xof);
  shake_absorb_byte(&sponge, H1);
  shake_absorb(&sponge, digest, claim->set->digest_bytes);
  shake_finish(&sponge, digest, claim->set->digest_bytes);
}
