// Prints, for each native backend, a digest of every lattice operation on fixed inputs.
const { createHash } = require('node:crypto');
const { availableBackends, createLattice } = require('picnic-pq/lattice');

const bytes = (label, outputLength) =>
  createHash('shake256', { outputLength }).update(label).digest();

function* exchange(kem) {
  const { secretKey, publicKey } = kem.keygen({ seed: bytes('seed', kem.lengths.seed) });
  const sent = kem.encapsulate(publicKey, { coins: bytes('coins', kem.lengths.coins) });
  yield* [secretKey, publicKey, sent.cipherText, sent.sharedSecret];
  yield kem.decapsulate(sent.cipherText, secretKey);
  yield kem.decapsulate(bytes('noise', kem.lengths.cipherText), secretKey);
}

function* outputsOf(lattice) {
  for (const name of ['newhope512', 'newhope1024', 'newhope512cpa', 'newhope1024cpa', 'bcns']) {
    yield* exchange(lattice[name]);
  }
  const [a, b] = ['a', 'b'].map((label) =>
    Uint32Array.from(bytes(label, 256), (byte) => byte ** 4),
  );
  for (const reduction of ['barrett', 'montgomery']) {
    const ntt = lattice.createNtt({ n: 256, q: 2013265921, reduction });
    yield* [ntt.forward(a), ntt.inverse(a), ntt.multiply(a, b)];
  }
  const blocks = bytes('blocks', 9 * 256);
  yield* [lattice.swifft(blocks), lattice.swifftxCompress(blocks), lattice.swifftx(blocks)];
}

const digests = {};
for (const backend of availableBackends().filter((name) => name.startsWith('native'))) {
  const hash = createHash('sha256');
  for (const output of outputsOf(createLattice({ backend }))) {
    hash.update(output);
  }
  digests[backend] = hash.digest('hex');
}
console.log(JSON.stringify(digests));
