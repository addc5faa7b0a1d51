import { backends } from '#modules/verify';
import type { Bytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import type { BackendName, VerifyingEngine } from '../engine/engine.ts';
import { loadFastest } from '../engine/loader.ts';
import { Instance } from '../engine/wasm/instance.ts';
import type { WasmModule } from '../engine/wasm/module.ts';
import { verifyingHalf } from '../engine/wasm/verifying.ts';
import { fingerprintWith } from '../operations/fingerprint.ts';
import { type VerifyOptions, verifyWith } from '../operations/verify.ts';

export interface VerifierOptions {
  /** A module compiled from a Picnic file under `picnic-pq/wasm/`, to use instead of the built-in one. */
  module?: WasmModule | undefined;
}

/** `verify`, bound to one module. */
export interface Verifier {
  readonly backend: BackendName;
  readonly verify: typeof verify;
}

/** Whether the signature is valid. A malformed signature is `false`; a malformed key throws. */
export function verify(
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options?: VerifyOptions,
): boolean {
  return verifyWith(builtInEngine(), signature, message, publicKey, options);
}

/** A name for a public key: 32 bytes of SHAKE256 over it, in hex. */
export function fingerprint(publicKey: Bytes): string {
  return fingerprintWith(builtInEngine(), publicKey);
}

/** Loads a module now and binds `verify` to it. */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  const { module } = checkOptions(options, ['module']);
  const engine = module === undefined ? builtInEngine() : engineFrom(module);
  return { backend: engine.backend, verify: verifyWith.bind(undefined, engine) };
}

let builtIn: VerifyingEngine | undefined;

function builtInEngine(): VerifyingEngine {
  builtIn ??= engineFrom(loadFastest(backends));
  return builtIn;
}

function engineFrom(module: WasmModule): VerifyingEngine {
  return verifyingHalf(new Instance(module));
}
