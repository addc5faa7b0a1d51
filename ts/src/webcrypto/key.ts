import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { signConcurrently, verifyConcurrently } from '../operations/concurrent.ts';
import { getPublicKey } from '../operations/picnic.ts';
import type { ParameterSetName } from '../parameter-sets.ts';
import { isObject } from './arguments.ts';
import { failingAs, failOperation, failure } from './failures.ts';

export type KeyKind = 'public' | 'private';

export interface KeyAttributes {
  readonly name: ParameterSetName;
  readonly type: KeyKind;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

/**
 * All that can be done with a key. Any code can reach the handle, which is how the ESM and CommonJS
 * builds share keys, so each function checks the key's permissions itself.
 */
export interface KeyHandle extends KeyAttributes {
  sign(data: Uint8Array, context?: Uint8Array): Promise<FreshBytes>;
  verify(signature: Uint8Array, data: Uint8Array, context?: Uint8Array): Promise<boolean>;
  /** The public key of a private one. */
  publicKey(): FreshBytes;
  /** A copy of the raw key, for the caller to wipe. */
  extract(): FreshBytes;
}

const HANDLE = Symbol.for('picnic-pq.KeyHandle');

// Structured cloning refuses a symbol, and V8 quotes it. Without one, a key put into IndexedDB
// would come back as an object that cannot sign.
const UNCLONEABLE = Symbol('Use exportKey or wrapKey to store or send a Picnic key, which');

/** The key keeps `bytes`, which nothing else may hold. */
export function createKey(bytes: Uint8Array, attributes: KeyAttributes): CryptoKey {
  const { name, type, extractable, usages } = attributes;
  return Object.create(globalThis.CryptoKey?.prototype ?? Object.prototype, {
    // These four are for show: the checks read the handle.
    type: { value: type, enumerable: true },
    extractable: { value: extractable, enumerable: true },
    algorithm: { value: { name }, enumerable: true },
    usages: { value: [...usages], enumerable: true },
    uncloneable: { value: UNCLONEABLE, enumerable: true },
    [HANDLE]: { value: createHandle(bytes, attributes) },
    [Symbol.toStringTag]: { value: 'CryptoKey' },
    // Hides the inherited one, which is meant for Node's own keys.
    [Symbol.for('nodejs.util.inspect.custom')]: { value: undefined },
  });
}

export function handleOf(key: unknown): KeyHandle | undefined {
  return isObject(key) ? (key[HANDLE] as KeyHandle | undefined) : undefined;
}

/** A private key can only sign, and a public key only verify. */
export function checkUsages(usages: readonly string[], type: KeyKind): void {
  const allowed = type === 'private' ? 'sign' : 'verify';
  if (usages.some((usage) => usage !== allowed)) {
    throw failure('SyntaxError', `The only usage of a ${type} Picnic key is '${allowed}'.`);
  }
}

function createHandle(bytes: Uint8Array, attributes: KeyAttributes): KeyHandle {
  const { name, type, extractable } = attributes;
  const usages = Object.freeze([...attributes.usages]);

  function requireUsage(usage: string): void {
    if (!usages.includes(usage)) {
      throw failure('InvalidAccessError', `This ${type} key does not have the usage '${usage}'.`);
    }
  }

  return Object.freeze<KeyHandle>({
    name,
    type,
    extractable,
    usages,
    sign(data, context) {
      requireUsage('sign');
      return signConcurrently(data, bytes, { context }).catch(failOperation);
    },
    verify(signature, data, context) {
      requireUsage('verify');
      return verifyConcurrently(signature, data, bytes, { context }).catch(failOperation);
    },
    publicKey() {
      return failingAs('OperationError', () => getPublicKey(bytes));
    },
    extract() {
      if (!extractable) {
        throw failure('InvalidAccessError', 'This key is not extractable.');
      }
      return failingAs('OperationError', () => copy(bytes));
    },
  });
}
