import { keygen } from '../operations/picnic.ts';
import { toSetName, toUsages } from './arguments.ts';
import { failingAs, failure } from './failures.ts';
import { checkUsages, createKey, type KeyHandle } from './key.ts';

export function generateKey(
  algorithm: unknown,
  extractable: unknown,
  keyUsages: unknown,
): CryptoKeyPair {
  const usages = toUsages(keyUsages);
  const name = toSetName(algorithm);
  if (!usages.includes('sign') || usages.some((usage) => usage !== 'sign' && usage !== 'verify')) {
    throw failure('SyntaxError', "A Picnic key pair's usages are ['sign', 'verify'] or ['sign'].");
  }
  const { secretKey, publicKey } = failingAs('OperationError', () => keygen(name));
  return {
    privateKey: createKey(secretKey, {
      name,
      type: 'private',
      extractable: Boolean(extractable),
      usages: ['sign'],
    }),
    publicKey: createKey(publicKey, {
      name,
      type: 'public',
      extractable: true,
      usages: usages.filter((usage) => usage === 'verify'),
    }),
  };
}

export function getPublicKey(key: KeyHandle, keyUsages: unknown): CryptoKey {
  const usages = toUsages(keyUsages);
  if (key.type !== 'private') {
    throw failure('InvalidAccessError', 'getPublicKey takes a private key, and this is public.');
  }
  checkUsages(usages, 'public');
  return createKey(key.publicKey(), { name: key.name, type: 'public', extractable: true, usages });
}
