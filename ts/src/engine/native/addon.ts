import { backendUnavailable } from '../../errors.ts';

/** Changes whenever an addon and this code would misunderstand each other. */
const INTERFACE_VERSION = 1;

export type InstructionSet = 'avx512' | 'avx2' | 'sse2' | 'neon-sha3' | 'neon' | 'portable';

/** The core on one instruction set. Results are statuses; `sign` gives a length when it works. */
export interface NativeCore {
  completeKey(secretKey: Uint8Array): number;
  checkKey(secretKey: Uint8Array): number;
  sign(
    secretKey: Uint8Array,
    output: Uint8Array,
    entropy: Uint8Array,
    ...message: Uint8Array[]
  ): number;
  verify(publicKey: Uint8Array, signature: Uint8Array, ...message: Uint8Array[]): number;
  absorb(state: Uint8Array, ...message: Uint8Array[]): number;
  absorbLast(state: Uint8Array, ...message: Uint8Array[]): number;
  shake256(output: Uint8Array, ...message: Uint8Array[]): number;
}

/** Verifies signatures of one ZKB++ set together. An addon built from an older source lacks it. */
export interface NativeLanes extends NativeCore {
  openBatch(setIdAndCapacity: Uint8Array): number;
  /** `OK` is no verdict yet: it says that the signature joined the batch. */
  startVerify(publicKey: Uint8Array, signature: Uint8Array): number;
  /** The verdict on the next one that joined. */
  finishVerify(...message: Uint8Array[]): number;
}

/** It has only the instruction sets that this CPU runs. */
type Addon = { interfaceVersion?: number } & Partial<Record<InstructionSet, NativeCore>>;

declare const process: {
  readonly platform: string;
  readonly arch: string;
  dlopen(module: { exports: Addon }, path: string): void;
};

/** This directory within the package. In a bundle it is another, and no addon is looked for. */
const OWN_DIRECTORY = /(dist[\\/](esm|cjs)|ts[\\/]src)[\\/]engine[\\/]native$/;

let outcome: { addon: Addon } | { cause: unknown } | undefined;

export function loadNativeCore(instructions: InstructionSet): NativeCore {
  outcome ??= tryToOpen();
  if ('cause' in outcome) {
    throw backendUnavailable(
      'The native addon did not load. Use a wasm backend, or build the addon with ' +
        '`node node_modules/picnic-pq/dist/build-addon.js`.',
      outcome,
    );
  }
  const core = outcome.addon[instructions];
  if (!core) {
    throw backendUnavailable(
      `This CPU does not run ${instructions}, or the addon was built without it. Use one of availableBackends().`,
    );
  }
  return core;
}

/** With no `require`, `import()` or `new URL()`, a bundler finds nothing here to follow. */
function tryToOpen(): { addon: Addon } | { cause: unknown } {
  try {
    const directory = import.meta.dirname ?? '';
    if (!OWN_DIRECTORY.test(directory)) {
      throw new Error('The package is bundled, or this runtime does not say where it lies.');
    }
    const file = `build/addon/${process.platform}-${process.arch}.node`;
    const module: { exports: Addon } = { exports: {} };
    process.dlopen(module, directory.replace(OWN_DIRECTORY, file));
    if (module.exports.interfaceVersion !== INTERFACE_VERSION) {
      throw new Error('The addon is from another version of the package.');
    }
    return { addon: module.exports };
  } catch (cause) {
    return { cause };
  }
}
