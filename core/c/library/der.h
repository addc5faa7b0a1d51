/* Keys as SubjectPublicKeyInfo and PKCS#8, in the form that the package writes. Each set has one
 * encoding of each, so reading is comparing with what would be written. */
#ifndef LIBRARY_DER_H
#define LIBRARY_DER_H

#include "include/picnic.h"

#define SIGNATURE_OID "1.3.6.1.4.1.22554.2.6.2"
#define KEY_OID(set_id) "1.3.6.1.4.1.22554.2.6.1." #set_id

/* Every key is a SEQUENCE whose length takes one byte. */
enum { DER_SEQUENCE = 0x30, DER_HEADER_BYTES = 2, MAX_KEY_DER_BYTES = DER_HEADER_BYTES + 127 };

typedef enum { PUBLIC_KEY_INFO, PRIVATE_KEY_INFO } key_structure;

/* The AlgorithmIdentifier of a signature. */
picnic_bytes signature_algorithm_der(void);

/* `key` is a well-formed public or secret key. Returns the length. */
size_t write_key_der(uint8_t der[MAX_KEY_DER_BYTES], key_structure structure, picnic_bytes key);

/* Whether it has a Picnic key's OID where this structure has one. */
bool names_picnic_key(picnic_bytes der, key_structure structure);

/* The key's bytes within `der`, or none if the frame is not exactly that of the set it names. */
picnic_bytes key_within_der(picnic_bytes der, key_structure structure);

#endif
