import { ascii, type FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import type { Engine } from '../engine/engine.ts';
import { signingHalf } from '../engine/wasm/engine.ts';
import { verifyingHalf } from '../engine/wasm/verifying.ts';
import { invalidArgument } from '../errors.ts';
import {
  generateKeys,
  getPublicKeyWith,
  type KeygenOptions,
  type KeyPair,
} from '../operations/keygen.ts';
import type { Picnic } from '../operations/picnic.ts';
import { signWith } from '../operations/sign.ts';
import { verifyWith } from '../operations/verify.ts';
import { keyLayout, type ParameterSet, type Scheme } from '../parameter-sets.ts';
import { createKit, type ModuleOption } from './kit.ts';
import { type Design, SHAPE_OPTIONS, type Shape, toDesign } from './shape.ts';
import { bytesFor } from './strings.ts';

/** No parameter set has this id, so the root entry refuses these keys, and they refuse its. */
const EXPERIMENTAL_ID = 0;
/** The batched hash reads whole words of seeds and transcripts. */
const MIN_BITS = 64;
/** The signer's constants grow with the square of this. */
const MAX_AND_GATES = 32_768;

/**
 * The 384-bit shape of Promitzer's Table 2.2, for `createExperimentalSigner` or `createLowMC`.
 *
 * @example
 * ```js
 * import { createExperimentalSigner, picnic384 } from 'picnic-pq/lowmc';
 *
 * createExperimentalSigner(picnic384).repetitions; // => 657
 * ```
 */
export const picnic384 = Object.freeze({ blockBits: 384, keyBits: 384, sboxes: 10, rounds: 57 });
/**
 * The 512-bit shape of Promitzer's Table 2.2, for `createExperimentalSigner` or `createLowMC`.
 *
 * @example
 * ```js
 * import { createLowMC, picnic512 } from 'picnic-pq/lowmc';
 *
 * const weakened = createLowMC({ ...picnic512, rounds: 4 });
 * weakened.costs.andGates; // => 120
 * ```
 */
export const picnic512 = Object.freeze({ blockBits: 512, keyBits: 512, sboxes: 10, rounds: 78 });

/** An instance to sign with. `blockBits` is at least 64, and `3 * sboxes * rounds` is 64 to 32,768. */
export interface ExperimentalSignerOptions extends Omit<Shape, 'keyBits'>, ModuleOption {
  /** If given, it must equal `blockBits`. */
  keyBits?: number | undefined;
}

/** The functions of `picnic-pq`, for signatures over one LowMC instance of your choice. */
export interface ExperimentalSigner extends Pick<Picnic, 'getPublicKey' | 'sign' | 'verify'> {
  /**
   * Makes a key pair. A key does not record its instance, so store the shape with it.
   *
   * @param options A `seed` of 32 secret bytes, in place of fresh randomness.
   * @throws `ERR_INVALID_ARGUMENT` for an unknown option, or a seed that is not 32 bytes.
   * @throws `ERR_NO_RANDOMNESS` without a seed, if `crypto.getRandomValues` fails.
   */
  keygen(options?: KeygenOptions): KeyPair;
  /** How often the proof is repeated: `blockBits` / log2(1.5), rounded up. */
  readonly repetitions: number;
  /** The lengths of the keys and of the longest signature, in bytes. */
  readonly lengths: ParameterSet['lengths'];
}

/**
 * ZKB++ signatures over any instance. For research only: nobody has analysed their security.
 *
 * @param options `blockBits`, `sboxes` and `rounds`, and optionally `linearLayer` and `module`.
 * @throws `ERR_INVALID_ARGUMENT` for a shape that cannot sign, or a bad or unknown option.
 * @example
 * ```js
 * import { createExperimentalSigner } from 'picnic-pq/lowmc';
 *
 * const signer = createExperimentalSigner({ blockBits: 128, sboxes: 10, rounds: 20 });
 * const { secretKey, publicKey } = signer.keygen();
 * const message = new TextEncoder().encode('research');
 * signer.verify(signer.sign(message, secretKey), message, publicKey); // => true
 * ```
 */
export function createExperimentalSigner(options: ExperimentalSignerOptions): ExperimentalSigner {
  const checked = checkOptions(options, [...SHAPE_OPTIONS, 'module']);
  const { blockBits, keyBits = blockBits, sboxes, rounds } = checked;
  const design = toDesign({ ...checked, keyBits });
  checkSignable(blockBits, keyBits, 3 * sboxes * rounds);

  // A cheat passes a repetition two times in three.
  const repetitions = Math.ceil(blockBits / Math.log2(1.5));
  let maxSignature = 0;
  const kit = createKit(checked, (core) => {
    core.build_cipher(...design);
    maxSignature = core.build_signer(repetitions);
  });
  const halves = { ...verifyingHalf(kit), ...signingHalf(kit) };
  const { lengths, ...layout } = keyLayout(blockBits, maxSignature);
  const set = { name: `experimental-${blockBits}`, id: EXPERIMENTAL_ID, lengths };
  const scheme: Scheme = {
    ...layout,
    set: set as ParameterSet,
    entropyBytes: 2 * bytesFor(blockBits),
  };
  const engine: Engine = {
    ...halves,
    // This hash only expands seeds. Without the shape in it, the public half of a short key would
    // be part of the secret of a longer one from the same seed.
    shake256: (parts, length) => halves.shake256([...parts, ascii(shapeOf(design))], length),
    schemeWithId: (id) => (id === EXPERIMENTAL_ID ? scheme : undefined),
  };
  return {
    repetitions,
    lengths,
    keygen: generateKeys.bind(undefined, engine, scheme),
    getPublicKey: getPublicKeyWith.bind(undefined, engine),
    sign: (signWith<FreshBytes>).bind(undefined, engine),
    verify: (verifyWith<boolean>).bind(undefined, engine),
  };
}

function checkSignable(blockBits: number, keyBits: number, andGates: number): void {
  if (keyBits !== blockBits || blockBits < MIN_BITS) {
    throw invalidArgument(`To sign, keyBits must equal blockBits, and be at least ${MIN_BITS}.`);
  }
  if (andGates < MIN_BITS || andGates > MAX_AND_GATES) {
    throw invalidArgument(
      `To sign, the AND gates (3 * sboxes * rounds) must number from ${MIN_BITS} to ${MAX_AND_GATES}.`,
    );
  }
}

/** Stored seeds depend on this text. The method is left out, since it does not change the cipher. */
function shapeOf([blockBits, , sboxes, rounds, hasInvertibleCorner, branchBits]: Design): string {
  return [blockBits, sboxes, rounds, hasInvertibleCorner, branchBits].join();
}
