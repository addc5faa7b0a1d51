import { toContext } from '../arguments/context.ts';
import { PicnicError } from '../errors.ts';
import { contextOf, isObject, isPicnic, nameOf, toSetName } from './arguments.ts';
import type { Platform } from './platform.ts';

const KEYS = ['generateKey', 'importKey', 'exportKey'];
const SIGNING = [...KEYS, 'sign', 'verify'];
const WRAPPING = [...KEYS, 'wrapKey', 'unwrapKey'];
const ENCRYPTING = [...WRAPPING, 'encrypt', 'decrypt'];
const DERIVING = ['importKey', 'deriveKey', 'deriveBits'];
const PICNIC = [...SIGNING, 'getPublicKey'];
const MAKING_OR_WRAPPING_A_KEY = [
  'wrapKey',
  'unwrapKey',
  'deriveKey',
  'encapsulateKey',
  'decapsulateKey',
];

/** The algorithms of the Web Crypto specification, for a platform that cannot be asked. */
const STANDARD: [names: string[], operations: string[]][] = [
  [['rsassa-pkcs1-v1_5', 'rsa-pss', 'ecdsa', 'ed25519', 'hmac'], SIGNING],
  [['rsa-oaep', 'aes-ctr', 'aes-cbc', 'aes-gcm'], ENCRYPTING],
  [['aes-kw'], WRAPPING],
  [
    ['ecdh', 'x25519'],
    [...KEYS, ...DERIVING],
  ],
  [['hkdf', 'pbkdf2'], DERIVING],
  [['sha-1', 'sha-256', 'sha-384', 'sha-512'], ['digest']],
];

export function supports(platform: Platform, args: unknown[]): boolean {
  const [operation, algorithm, keyAlgorithm] = args as [string, unknown, unknown];
  const isWrapping = operation === 'wrapKey' || operation === 'unwrapKey';
  // Any other operation ignores a third algorithm.
  const makesOrWrapsKey = MAKING_OR_WRAPPING_A_KEY.includes(operation);
  if (makesOrWrapsKey && isPicnic(keyAlgorithm)) {
    return (
      isWrapping &&
      picnicSupports('importKey', keyAlgorithm) &&
      supports(platform, [operation, algorithm])
    );
  }
  if (isPicnic(algorithm)) {
    return picnicSupports(operation, algorithm);
  }
  const ask = platform.find('supports');
  if (ask) {
    return ask(...args) as boolean;
  }
  if (makesOrWrapsKey && (typeof keyAlgorithm === 'string' || isObject(keyAlgorithm))) {
    const keyOperation = operation === 'wrapKey' ? 'exportKey' : 'importKey';
    if (!isStandard(keyOperation, keyAlgorithm)) {
      return false;
    }
  }
  return isStandard(operation, algorithm) && platform.find(operation) !== undefined;
}

function picnicSupports(operation: string, algorithm: unknown): boolean {
  try {
    toSetName(algorithm);
    if (operation === 'sign' || operation === 'verify') {
      toContext(contextOf(algorithm));
    }
    return PICNIC.includes(operation);
  } catch (error) {
    if (isRefusal(error)) {
      return false;
    }
    throw error;
  }
}

/** Ours is a `PicnicError`, or has one as its cause. */
function isRefusal(error: unknown): boolean {
  return error instanceof PicnicError || (isObject(error) && error.cause instanceof PicnicError);
}

function isStandard(operation: string, algorithm: unknown): boolean {
  const name = nameOf(algorithm);
  return STANDARD.some(
    ([names, operations]) => names.includes(name) && operations.includes(operation),
  );
}
