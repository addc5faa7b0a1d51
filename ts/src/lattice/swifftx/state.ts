import { allocate, toBytesOfLength } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';
import { fromHex } from '../../formats/bytes.ts';
import { OUTPUT_BYTES } from './blocks.ts';

const COUNTER_BYTES = 8;
const SALT_BYTES = 8;
const DEFAULT_SALT = '72eef71ac01caaa0';

/** By digest size. They are data: the derivation in the submission's report gives other values. */
const INITIAL_VALUES = new Map([
  [
    224,
    '25f28402a7519eed714da23c41ec6cf66548be6d3acd630672a968722692798e3b' +
      '62e95448e316c71166c69118b22501d7f54278e6c171fda5da428631e77ccc00',
  ],
  [
    256,
    'fa322a280ee93530e32aedbbd378d1ea1b90043df3f41df725a2460be7c43506c1' +
      'f05e7ecc84682e721d036876b8c903394d5b651f9b54c7e427c62af8c6c9b208',
  ],
  [
    384,
    '2891c164cdab2f4cfe0ac429a5cfc84f6d0d4bc911ac40a2d9165827331edc9785' +
      '49d8e9b8cb4d00f80d1cc71e93e8f2e37ca9ae0e2d1b57fe494488879f539800',
  ],
  [
    512,
    'c37ec5a79d72637ed069c85a47c3908a8e7a7b7418d6a8adcbb7c2d266758a2a72' +
      '76842123958fa3a3b7f3af4816c9ff66f316bbd3a7ef4ca44650b6b5d409b900',
  ],
]);

/** The chaining value, the count of bits so far and the salt, as the core takes them. */
export function initialState(bits: number, salt: unknown): Uint8Array {
  const initialValue = INITIAL_VALUES.get(bits);
  if (initialValue === undefined) {
    throw invalidArgument('bits is the size of the digest, and must be 224, 256, 384 or 512.');
  }
  const state = allocate(OUTPUT_BYTES + COUNTER_BYTES + SALT_BYTES);
  state.set(fromHex(initialValue));
  state.set(
    salt === undefined ? fromHex(DEFAULT_SALT) : toBytesOfLength(salt, 'salt', SALT_BYTES),
    OUTPUT_BYTES + COUNTER_BYTES,
  );
  return state;
}
