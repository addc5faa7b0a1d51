// Prints, for each native backend that loads, the digests of its signatures under some sets.
const { createHash } = require('node:crypto');
const { availableBackends, createPicnic } = require('picnic-pq');

const [setNames, seedHex, messageHex] = process.argv.slice(2);

function digestOfSignature({ keygen, sign, verify }, set) {
  const message = Buffer.from(messageHex, 'hex');
  const { secretKey, publicKey } = keygen(set, { seed: Buffer.from(seedHex, 'hex') });
  const signature = sign(message, secretKey, { extraEntropy: false });
  return (
    verify(signature, message, publicKey) && createHash('sha256').update(signature).digest('hex')
  );
}

const digests = {};
for (const backend of availableBackends().filter((name) => name.startsWith('native'))) {
  const picnic = createPicnic({ backend });
  digests[backend] = setNames.split(',').map((set) => digestOfSignature(picnic, set));
}
console.log(JSON.stringify(digests));
