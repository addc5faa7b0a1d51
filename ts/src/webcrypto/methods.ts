import { keygen } from '../operations/picnic.ts';
import { contextOf, isPicnic, toBufferSource, toSetName, toUsages } from './arguments.ts';
import { exportKey } from './export.ts';
import { failingAs, failure } from './failures.ts';
import { importKey } from './import.ts';
import { checkUsages, createKey, handleOf, type KeyHandle } from './key.ts';
import type { Method, Platform } from './platform.ts';
import { supports } from './supports.ts';
import type { PicnicMethods } from './types.ts';
import { unwrapKey, wrapKey } from './wrap.ts';

type OtherMethod = 'encrypt' | 'decrypt' | 'deriveBits' | 'deriveKey';

/** Each serves the calls that name a Picnic set or key, and passes on the others as they came. */
export function createMethods(
  platform: Platform,
): Record<keyof PicnicMethods | OtherMethod, Method> {
  return {
    async generateKey(...args) {
      const [algorithm, extractable, usages] = args;
      return isPicnic(algorithm)
        ? generateKey(algorithm, extractable, usages)
        : platform.call('generateKey', args);
    },
    async importKey(...args) {
      const [format, keyData, algorithm, extractable, usages] = args;
      return isPicnic(algorithm)
        ? importKey(format, keyData, algorithm, extractable, usages)
        : platform.call('importKey', args);
    },
    async exportKey(...args) {
      const [format, key] = args;
      const handle = handleOf(key);
      return handle ? exportKey(format, handle) : platform.call('exportKey', args);
    },
    async sign(...args) {
      const [algorithm, key, data] = args;
      return isPicnic(algorithm) ? sign(algorithm, key, data) : platform.call('sign', args);
    },
    async verify(...args) {
      const [algorithm, key, signature, data] = args;
      return isPicnic(algorithm)
        ? verify(algorithm, key, signature, data)
        : platform.call('verify', args);
    },
    async wrapKey(...args) {
      const [, key] = args;
      const handle = handleOf(key);
      return handle ? wrapKey(platform, handle, args) : platform.call('wrapKey', args);
    },
    async unwrapKey(...args) {
      const [, , , , algorithm] = args;
      return isPicnic(algorithm) ? unwrapKey(platform, args) : platform.call('unwrapKey', args);
    },
    async getPublicKey(...args) {
      const [key, usages] = args;
      const handle = handleOf(key);
      return handle ? getPublicKey(handle, usages) : platform.call('getPublicKey', args);
    },
    supports: (...args) => supports(platform, args),
    // Picnic has no part in these, but one of its keys may be passed by mistake.
    encrypt: async (...args) => platform.call('encrypt', args),
    decrypt: async (...args) => platform.call('decrypt', args),
    deriveBits: async (...args) => platform.call('deriveBits', args),
    deriveKey: async (...args) => platform.call('deriveKey', args),
  };
}

function generateKey(algorithm: unknown, extractable: unknown, keyUsages: unknown): CryptoKeyPair {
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

function getPublicKey(key: KeyHandle, keyUsages: unknown): CryptoKey {
  const usages = toUsages(keyUsages);
  if (key.type !== 'private') {
    throw failure('InvalidAccessError', 'getPublicKey takes a private key, and this is public.');
  }
  checkUsages(usages, 'public');
  return createKey(key.publicKey(), { name: key.name, type: 'public', extractable: true, usages });
}

/** This and `verify` read their inputs in the call, so later changes to those cannot matter. */
async function sign(algorithm: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
  const message = toBufferSource(data, 'data');
  const context = contextOf(algorithm);
  return (await handleFor(algorithm, key).sign(message, context)).buffer;
}

function verify(
  algorithm: unknown,
  key: unknown,
  signature: unknown,
  data: unknown,
): Promise<boolean> {
  const signatureBytes = toBufferSource(signature, 'signature');
  const message = toBufferSource(data, 'data');
  const context = contextOf(algorithm);
  return handleFor(algorithm, key).verify(signatureBytes, message, context);
}

function handleFor(algorithm: unknown, key: unknown): KeyHandle {
  if (Object.prototype.toString.call(key) !== '[object CryptoKey]') {
    throw failure('TypeError', 'key must be a CryptoKey. Make one with generateKey or importKey.');
  }
  const name = toSetName(algorithm);
  const handle = handleOf(key);
  if (handle?.name !== name) {
    const actual = handle?.name ?? 'another algorithm';
    throw failure('InvalidAccessError', `The key is for ${actual}, not for ${name}.`);
  }
  return handle;
}
