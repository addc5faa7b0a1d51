import { invalidArgument } from './errors.ts';

const TABLE = [
  { name: 'picnic-L1-FS', id: 1, level: 1, blockBits: 128, maxSignature: 34032 },
  { name: 'picnic-L1-UR', id: 2, level: 1, blockBits: 128, maxSignature: 53961 },
  { name: 'picnic-L3-FS', id: 3, level: 3, blockBits: 192, maxSignature: 76772 },
  { name: 'picnic-L3-UR', id: 4, level: 3, blockBits: 192, maxSignature: 121845 },
  { name: 'picnic-L5-FS', id: 5, level: 5, blockBits: 256, maxSignature: 132856 },
  { name: 'picnic-L5-UR', id: 6, level: 5, blockBits: 256, maxSignature: 209506 },
  { name: 'picnic3-L1', id: 7, level: 1, blockBits: 129, maxSignature: 13564 },
  { name: 'picnic3-L3', id: 8, level: 3, blockBits: 192, maxSignature: 30104 },
  { name: 'picnic3-L5', id: 9, level: 5, blockBits: 255, maxSignature: 53088 },
  { name: 'picnic-L1-full', id: 10, level: 1, blockBits: 129, maxSignature: 32061 },
  { name: 'picnic-L3-full', id: 11, level: 3, blockBits: 192, maxSignature: 71179 },
  { name: 'picnic-L5-full', id: 12, level: 5, blockBits: 255, maxSignature: 126286 },
] as const;

const SECURITY_BITS = { 1: 128, 3: 192, 5: 256 } as const;

/** The name of one of the twelve parameter sets. */
export type ParameterSetName = (typeof TABLE)[number]['name'];

/** The facts about a parameter set. */
export interface ParameterSet {
  /** As `keygen` takes it. */
  readonly name: ParameterSetName;
  /** The first byte of every key of this set. */
  readonly id: number;
  /** NIST's security level. */
  readonly level: 1 | 3 | 5;
  /** In bytes. Signatures vary in length up to `maxSignature`, except in the UR sets. */
  readonly lengths: {
    readonly publicKey: number;
    readonly secretKey: number;
    readonly maxSignature: number;
  };
}

/** A parameter set with the facts about it that only this package needs. */
export interface Scheme {
  readonly set: ParameterSet;
  /** The length of each field of a key: sk, C and p. */
  readonly blockBytes: number;
  /** The bits of a field's last byte that must be zero. */
  readonly paddingMask: number;
  /** How many random bytes a hedged signature mixes in. */
  readonly entropyBytes: number;
}

export function keyLayout(blockBits: number, maxSignature: number) {
  const blockBytes = Math.ceil(blockBits / 8);
  const lengths = Object.freeze({
    publicKey: 1 + 2 * blockBytes,
    secretKey: 1 + 3 * blockBytes,
    maxSignature,
  });
  return { lengths, blockBytes, paddingMask: (1 << (8 * blockBytes - blockBits)) - 1 };
}

function toScheme({ name, id, level, blockBits, maxSignature }: (typeof TABLE)[number]): Scheme {
  const { lengths, ...layout } = keyLayout(blockBits, maxSignature);
  const set = Object.freeze({ name, id, level, lengths });
  return { set, ...layout, entropyBytes: (2 * SECURITY_BITS[level]) / 8 };
}

const schemes = TABLE.map(toScheme);

/**
 * Every parameter set, by name.
 *
 * @example
 * ```js
 * import { parameterSets } from 'picnic-pq';
 *
 * parameterSets['picnic3-L1'].lengths.maxSignature; // => 13564
 * ```
 */
export const parameterSets = /* @__PURE__ */ setsByName();

/** A call of its own, so that a bundle which lists no sets can drop it. */
function setsByName(): Readonly<Record<ParameterSetName, ParameterSet>> {
  const sets = Object.fromEntries(schemes.map(({ set }) => [set.name, set]));
  return Object.freeze(sets as Record<ParameterSetName, ParameterSet>);
}

export function schemeWithId(id: number | undefined): Scheme | undefined {
  return schemes.find(({ set }) => set.id === id);
}

/** Names match in any letter case and with `_` for `-`, as other libraries spell them. */
export function schemeNamed(name: unknown): Scheme {
  if (typeof name !== 'string') {
    throw invalidArgument(
      "The parameter set must be a name. Options come second: keygen('picnic-L1-FS', { seed }).",
    );
  }
  const wanted = name.toLowerCase().replaceAll('_', '-');
  const scheme = schemes.find(({ set }) => set.name.toLowerCase() === wanted);
  if (!scheme) {
    // The name is left out of the message because it may be a misplaced secret.
    const names = Object.keys(parameterSets).join(', ');
    throw invalidArgument(`Unknown parameter set. Use one of: ${names}.`);
  }
  return scheme;
}
