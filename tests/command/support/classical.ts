/** An organisation's existing authority, which the command cannot be: it signs with Ed25519. */

import { generateKeyPairSync, sign } from 'node:crypto';
import { BIT_STRING, nameOf, SEQUENCE, tlv } from '../../formats/support/der.ts';

const ED25519 = '300506032b6570';
const VERSION_3 = 'a003020102';
const CRITICAL_CA_CONSTRAINT = '300f0603551d130101ff040530030101ff';
const AS_CA = tlv(0xa3, tlv(SEQUENCE, CRITICAL_CA_CONSTRAINT));
const PERIOD = tlv(
  SEQUENCE,
  tlv(0x17, Buffer.from('200101000000Z')),
  tlv(0x18, Buffer.from('21200101000000Z')),
);

/** Its root, and its certificate for the key. */
export function certifyClassically(publicKeyInfo: Uint8Array) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  let issued = 0;

  function certify(name: string, key: Uint8Array, ...extensions: Uint8Array[]): Uint8Array {
    const fields = [ED25519, nameOf('Classical'), PERIOD, nameOf(name), key, ...extensions];
    const serialNumber = `02010${++issued}`;
    const toBeSigned = tlv(SEQUENCE, VERSION_3, serialNumber, ...fields);
    return tlv(
      SEQUENCE,
      toBeSigned,
      ED25519,
      tlv(BIT_STRING, '00', sign(null, toBeSigned, privateKey)),
    );
  }

  return {
    root: certify('Classical', publicKey.export({ type: 'spki', format: 'der' }), AS_CA),
    leaf: certify('Mixed', publicKeyInfo),
  };
}
