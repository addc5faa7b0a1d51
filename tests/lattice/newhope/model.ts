/** NewHope 1.1, as plainly as it can be written. */

import { concat, hex, shake256 } from '../../support/helpers.ts';
import * as ring from './ring.ts';

const { add, multiply, fromFields, toFields, listOf, mod, Q } = ring;
const HALF = 6144;

const digest = (...parts: ArrayLike<number>[]) => shake256(concat(...parts), 32);

function derive(count: number, ...parts: ArrayLike<number>[]): Uint8Array[] {
  const bytes = shake256(concat(...parts), 32 * count);
  return Array.from({ length: count }, (_, i) => bytes.slice(32 * i, 32 * i + 32));
}

function encryption(n: number) {
  const packedBytes = (14 * n) / 8;
  const unpack = (bytes: Uint8Array) => toFields(bytes.slice(0, packedBytes), 14).map(mod);
  const transformedNoise = (seed: Uint8Array, nonce: number) =>
    ring.transform(ring.bitReversed(ring.noise(n, seed, nonce)));

  function share(publicSeed: Uint8Array, noiseSeed: Uint8Array) {
    const secret = transformedNoise(noiseSeed, 0);
    const product = multiply(ring.uniform(n, publicSeed), secret);
    return { secret, packed: fromFields(add(product, transformedNoise(noiseSeed, 1)), 14) };
  }

  return {
    packedBytes,

    keygen(seed: Uint8Array) {
      const [publicSeed, noiseSeed] = derive(2, [0x01], seed);
      const { secret, packed } = share(publicSeed, noiseSeed);
      return { secretKey: fromFields(secret, 14), publicKey: concat(packed, publicSeed) };
    },

    encrypt(publicKey: Uint8Array, message: Uint8Array, coin: Uint8Array) {
      const { secret, packed } = share(publicKey.slice(packedBytes), coin);
      const mask = ring.transformBack(multiply(unpack(publicKey), secret));
      const bits = toFields(message, 1);
      const encoded = listOf(n, (i) => HALF * bits[i % 256]);
      const hidden = add(add(mask, ring.noise(n, coin, 2)), encoded);
      const compressed = hidden.map((x) => Math.floor((8 * x + HALF) / Q) % 8);
      return concat(packed, fromFields(compressed, 3));
    },

    decrypt(cipherText: Uint8Array, secretKey: Uint8Array) {
      const mask = ring.transformBack(multiply(unpack(cipherText), unpack(secretKey)));
      const compressed = toFields(cipherText.slice(packedBytes), 3);
      const noisy = mask.map((x, i) => mod(x - Math.floor((compressed[i] * Q + 4) / 8)));
      const distance = (bit: number) =>
        listOf(n / 256, (copy) => Math.abs(noisy[bit + 256 * copy] - HALF)).reduce((a, b) => a + b);
      const bits = listOf(256, (bit) => Number(distance(bit) < (n === 512 ? HALF : Q)));
      return fromFields(bits, 1);
    },
  };
}

function cpaModel(n: number) {
  const { keygen, encrypt, decrypt } = encryption(n);
  return {
    keygen,
    encapsulate(publicKey: Uint8Array, coins: Uint8Array) {
      const [message, coin] = derive(2, [0x02], coins);
      return { cipherText: encrypt(publicKey, message, coin), sharedSecret: digest(message) };
    },
    decapsulate: (cipherText: Uint8Array, secretKey: Uint8Array) =>
      digest(decrypt(cipherText, secretKey)),
  };
}

function ccaModel(n: number) {
  const { packedBytes, keygen, encrypt, decrypt } = encryption(n);

  function seal(publicKey: Uint8Array, publicKeyDigest: Uint8Array, message: Uint8Array) {
    const [key, coin, confirmation] = derive(3, [0x08], message, publicKeyDigest);
    return { key, cipherText: concat(encrypt(publicKey, message, coin), confirmation) };
  }

  return {
    keygen(seed: Uint8Array) {
      const { secretKey, publicKey } = keygen(seed.slice(0, 32));
      const whole = concat(secretKey, publicKey, digest(publicKey), seed.slice(32));
      return { secretKey: whole, publicKey };
    },
    encapsulate(publicKey: Uint8Array, coins: Uint8Array) {
      const { key, cipherText } = seal(publicKey, digest(publicKey), digest([0x04], coins));
      return { cipherText, sharedSecret: digest(key, digest(cipherText)) };
    },
    decapsulate(cipherText: Uint8Array, secretKey: Uint8Array) {
      const message = decrypt(cipherText.slice(0, -32), secretKey);
      const valid = seal(secretKey.slice(packedBytes, -64), secretKey.slice(-64, -32), message);
      const key = hex(valid.cipherText) === hex(cipherText) ? valid.key : secretKey.slice(-32);
      return digest(key, digest(cipherText));
    },
  };
}

export const modelOf = (n: number, isCca: boolean) => (isCca ? ccaModel(n) : cpaModel(n));
