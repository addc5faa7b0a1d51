// Signs once with the root entry, so that the other programs here need no signing code.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { keygen, sign } = require('picnic-pq');

const message = Uint8Array.of(1, 2, 3);
const { secretKey, publicKey } = keygen();
const sample = {
  message: [...message],
  publicKey: [...publicKey],
  signature: [...sign(message, secretKey)],
};
writeFileSync(join(__dirname, 'sample.json'), JSON.stringify(sample));
