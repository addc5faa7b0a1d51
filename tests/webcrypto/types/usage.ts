// Compiled, never run.
import { crypto, subtle } from 'picnic-pq/webcrypto';

export async function usePicnic(data: Uint8Array): Promise<boolean> {
  const name = 'picnic-L1-FS';
  const { privateKey, publicKey } = await subtle.generateKey(name, true, ['sign', 'verify']);
  const signature = await crypto.subtle.sign({ name, context: data }, privateKey, data);

  const raw: ArrayBuffer = await subtle.exportKey('raw-public', publicKey);
  await subtle.importKey('raw-public', raw, { name }, true, ['verify']);
  await subtle.importKey('raw-seed', data, name, false, ['sign']);
  const jwk = await subtle.exportKey('jwk', await subtle.getPublicKey(privateKey, ['verify']));
  await subtle.importKey('jwk', { ...jwk, pub: jwk.pub ?? '' }, name, true, ['verify']);
  // @ts-expect-error: a key does not keep its seed
  await subtle.exportKey('raw-seed', privateKey);

  const cipher = { name: 'AES-GCM', iv: crypto.getRandomValues(new Uint8Array(12)) };
  const size = { name: 'AES-GCM', length: 256 };
  const aes = await subtle.generateKey(size, false, ['wrapKey']);
  const wrapped = await subtle.wrapKey('raw-private', privateKey, aes, cipher);
  await subtle.unwrapKey('raw-private', wrapped, aes, cipher, name, false, ['sign']);

  subtle.supports('sign', { name, context: data });
  return subtle.verify(name, publicKey, signature, data);
}

export async function useThePlatform(): Promise<typeof globalThis.crypto> {
  const ecdsa = { name: 'ECDSA', namedCurve: 'P-256' };
  const { publicKey } = await subtle.generateKey(ecdsa, true, ['sign', 'verify']);
  await subtle.importKey('jwk', await subtle.exportKey('jwk', publicKey), ecdsa, true, ['verify']);
  await subtle.digest('SHA-256', await subtle.exportKey('raw', publicKey));
  return crypto;
}
