import * as picnic from 'picnic-pq';
import * as documents from 'picnic-pq/document';
import * as keys from 'picnic-pq/keys';
import * as lattice from 'picnic-pq/lattice';
import * as lowmc from 'picnic-pq/lowmc';
import * as pool from 'picnic-pq/pool';
import * as webcrypto from 'picnic-pq/webcrypto';
import * as x509 from 'picnic-pq/x509';
import defineTests from './uses.cjs';

defineTests({ test, expect, afterEach }, vi, {
  picnic,
  keys,
  x509,
  documents,
  pool,
  lowmc,
  lattice,
});

test('webcrypto wraps and unwraps a key', async () => {
  const { subtle } = webcrypto;
  const name = 'picnic-L1-FS';
  const { privateKey } = await subtle.generateKey(name, true, ['sign']);
  const usages = ['wrapKey', 'unwrapKey'];
  const aes = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, usages);
  const cipher = { name: 'AES-GCM', iv: new Uint8Array(12) };
  const wrapped = await subtle.wrapKey('pkcs8', privateKey, aes, cipher);
  const key = await subtle.unwrapKey('pkcs8', wrapped, aes, cipher, name, false, ['sign']);
  expect(key.type).toBe('private');
});
