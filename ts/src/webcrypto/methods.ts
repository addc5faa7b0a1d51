import { isPicnic } from './arguments.ts';
import { exportKey } from './export.ts';
import { generateKey, getPublicKey } from './generate.ts';
import { importKey } from './import.ts';
import { handleOf } from './key.ts';
import type { Method, Platform } from './platform.ts';
import { sign, verify } from './signatures.ts';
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
