// Compiled, never run.
import type { JWK } from 'jose';
import { createPicnic, type PicnicOptions } from 'picnic-pq';
import { importPublicKey } from 'picnic-pq/keys';
import type { VaultOptions } from 'picnic-pq/vault';

export const importAny = (jwk: JWK | JsonWebKey) => importPublicKey(jwk);

export const fromModule = (module: WebAssembly.Module) => createPicnic({ module });
export const moduleOf = ({ module }: PicnicOptions): WebAssembly.Module | undefined => module;

export const vaultOptions: VaultOptions = { createWorker: () => new Worker('worker.js') };
export const worker: Worker | undefined = vaultOptions.createWorker?.();
// @ts-expect-error: this is no worker
export const wrongOptions: VaultOptions = { createWorker: () => ({}) };
