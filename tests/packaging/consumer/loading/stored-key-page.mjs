// The first visit stores a Web Crypto key as docs/guides/webcrypto.md says, and the second signs with it.
import { openDB } from 'idb';
import { subtle } from 'picnic-pq/webcrypto';
import { show } from '../pool/show.mjs';

const name = 'picnic-L1-FS';

async function store(database) {
  const { privateKey, publicKey } = await subtle.generateKey(name, true, ['sign', 'verify']);
  const refusal = await database.put('keys', privateKey, 'bare').catch((error) => error);

  const aes = { name: 'AES-GCM', length: 256 };
  const wrappingKey = await subtle.generateKey(aes, false, ['wrapKey', 'unwrapKey']);
  const cipher = { name: 'AES-GCM', iv: crypto.getRandomValues(new Uint8Array(12)) };
  const wrapped = await subtle.wrapKey('pkcs8', privateKey, wrappingKey, cipher);
  const spki = await subtle.exportKey('spki', publicKey);
  await database.put('keys', { wrapped, wrappingKey, cipher, spki }, 'wrapped');
  return { refusal: refusal.name, stored: await database.getAllKeys('keys') };
}

async function signWith({ wrapped, wrappingKey, cipher, spki }) {
  const key = await subtle.unwrapKey('pkcs8', wrapped, wrappingKey, cipher, name, false, ['sign']);
  const publicKey = await subtle.importKey('spki', spki, name, true, ['verify']);
  const data = Uint8Array.of(1, 2, 3);
  return { valid: await subtle.verify(name, publicKey, await subtle.sign(name, key, data), data) };
}

async function visit() {
  const database = await openDB('app', 1, { upgrade: (made) => made.createObjectStore('keys') });
  const stored = await database.get('keys', 'wrapped');
  return stored ? signWith(stored) : store(database);
}

show(visit());
