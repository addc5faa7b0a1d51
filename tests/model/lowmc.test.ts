import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { toBytes, toHex } from './bytes.ts';
import { GrainStream } from './grain.ts';
import { lowmcConstants } from './lowmc.ts';

/** The constants of format.md, section 2, as other implementations draw them. */
const CHECKPOINTS = [
  {
    n: 128,
    r: 20,
    draws: 124,
    sha256: '49b7f03d03b1aec4b45c9c84ccaae61395940809d157b8ad027792bf712b8298',
  },
  {
    n: 192,
    r: 30,
    draws: 256,
    sha256: '7ebfd37c313e9dbb06da9f57c58085cd611977b3789e53fc79d04c0a68003a3e',
  },
  {
    n: 256,
    r: 38,
    draws: 266,
    sha256: '1e70be1ffe1e7bd7877877ca08e4f852b017f91661dbf837dbf2417da0eb5f0c',
  },
  {
    n: 129,
    r: 4,
    draws: 19,
    sha256: '72c615a76577385250b4f934ebcbda61d869cfc05d98dc9fa0fe987c3fc5d9b6',
  },
  {
    n: 192,
    r: 4,
    draws: 31,
    sha256: '18b94ebf858264a1ac1744fb7c9f14201d6b2507cfb459a5adb13a46a7dfa2af',
  },
  {
    n: 255,
    r: 4,
    draws: 23,
    sha256: '290f9f6df35abbb8d2a6e0e34898573793969eb63742cf0bad8ed6cdb7254352',
  },
];

test("the model's bit stream begins as in other implementations", () => {
  const firstBits = new GrainStream().nextVector(128);
  expect(toHex(toBytes(firstBits, 128))).toBe('31c11236b1d3aed8fa917d2702e6032b');
});

test.each(CHECKPOINTS)(
  "the model's constants for n = $n, r = $r match the checkpoint",
  ({ n, r, draws, sha256 }) => {
    const { linear, roundConstants, keyMatrices, discarded } = lowmcConstants(n, r);

    const digest = createHash('sha256');
    for (const vector of [...linear.flat(), ...roundConstants, ...keyMatrices.flat()]) {
      digest.update(toBytes(vector, n));
    }
    expect(digest.digest('hex')).toBe(sha256);

    const kept = 2 * r + 1;
    expect(discarded).toHaveLength(kept);
    expect(discarded.reduce((sum, count) => sum + count)).toBe(draws - kept);
  },
);
