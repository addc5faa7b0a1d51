import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { chooseEngine, fastestEngine } from '../engine/choose.ts';
import type { BackendName } from '../engine/engine.ts';
import type { WasmModule } from '../engine/wasm/module.ts';
import type { ParameterSetName } from '../parameter-sets.ts';
import { fingerprintWith } from './fingerprint.ts';
import { getPublicKeyWith, type KeygenOptions, type KeyPair, keygenWith } from './keygen.ts';
import { type SignOptions, signWith } from './sign.ts';
import { type VerifyOptions, verifyWith } from './verify.ts';

/** Editors suggest the usual names, and other spellings still compile. */
type AnySpelling = ParameterSetName | (string & {});

export interface PicnicOptions {
  /** The backend to use. One asked for by name never falls back to another. */
  backend?: BackendName | undefined;
  /** A module compiled from a file under `picnic-pq/wasm/`, to use instead of the built-in ones. */
  module?: WasmModule | undefined;
}

/** The top-level functions, bound to one backend. */
export interface Picnic {
  readonly backend: BackendName;
  readonly keygen: typeof keygen;
  readonly getPublicKey: typeof getPublicKey;
  readonly sign: typeof sign;
  readonly verify: typeof verify;
}

/** Makes a key pair. The default set is `picnic-L1-FS`. */
export function keygen(set?: AnySpelling, options?: KeygenOptions): KeyPair {
  return keygenWith(fastestEngine(), set, options);
}

/** The public key of a secret key, after checking that the two belong together. */
export function getPublicKey(secretKey: Bytes): FreshBytes {
  return getPublicKeyWith(fastestEngine(), secretKey);
}

/** Signs a message. Pass a `context` whenever someone else chooses the bytes. */
export function sign(message: Bytes, secretKey: Bytes, options?: SignOptions): FreshBytes {
  return signWith(fastestEngine(), message, secretKey, options);
}

/** Whether the signature is valid. A malformed signature is `false`; a malformed key throws. */
export function verify(
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options?: VerifyOptions,
): boolean {
  return verifyWith(fastestEngine(), signature, message, publicKey, options);
}

/** A name for a public key: 32 bytes of SHAKE256 over it, in hex. */
export function fingerprint(publicKey: Bytes): string {
  return fingerprintWith(fastestEngine(), publicKey);
}

/** Loads a backend now and binds the functions to it. */
export function createPicnic(options: PicnicOptions = {}): Picnic {
  const { backend, module } = checkOptions(options, ['backend', 'module']);
  const engine = chooseEngine(backend, module);
  return {
    backend: engine.backend,
    keygen: keygenWith.bind(undefined, engine),
    getPublicKey: getPublicKeyWith.bind(undefined, engine),
    sign: signWith.bind(undefined, engine),
    verify: verifyWith.bind(undefined, engine),
  };
}
