/** Figures from Promitzer (2018) and Chase et al. (2017), by block size. */

/** Promitzer, Table 2.2. Each has ten S-boxes, and a key as long as its block. */
export const INSTANCES = [
  [128, 20],
  [192, 30],
  [256, 38],
  [384, 57],
  [512, 78],
].map(([blockBits, rounds]) => ({ blockBits, keyBits: blockBits, sboxes: 10, rounds }));

/** Promitzer, Tables 4.3 to 4.5. A branch of zero bits stands for a dense matrix. */
export const LAYERS = [
  [128, 0, 0, 1033, 2048],
  [128, 4, 9, 1785, 288],
  [128, 8, 8, 1359, 512],
  [128, 16, 6, 960, 768],
  [128, 32, 5, 1627, 1280],
  [256, 0, 0, 2260, 8192],
  [256, 4, 10, 4463, 640],
  [256, 8, 9, 3224, 1152],
  [256, 16, 8, 2430, 2048],
  [256, 32, 6, 3231, 3072],
  [256, 64, 5, 2047, 5120],
  [512, 0, 0, 4356, 32768],
  [512, 4, 12, 9994, 1536],
  [512, 8, 10, 6874, 2560],
  [512, 16, 9, 5337, 4608],
  [512, 32, 8, 9159, 8192],
  [512, 64, 6, 4855, 12288],
  [512, 128, 5, 7766, 20480],
  [1024, 0, 0, 11580, 131072],
  [1024, 4, 13, 22586, 3328],
  [1024, 8, 12, 16975, 6144],
  [1024, 16, 10, 12189, 10240],
  [1024, 32, 9, 20405, 18432],
  [1024, 64, 8, 12622, 32768],
  [1024, 128, 6, 11695, 49152],
  [1024, 256, 5, 12468, 81920],
].map(([blockBits, branchBits, rounds, cycles, bytes]) => ({
  blockBits,
  branchBits,
  rounds,
  cycles,
  bytes,
}));

/** Promitzer, Table 5.1, in KB of 1000 bytes: without and with reduced round keys. */
export const KILOBYTES: Record<number, [number, number]> = {
  128: [83.29, 53.01],
  192: [281.81, 165.28],
  256: [632, 357.33],
  384: [2122.42, 1152.09],
  512: [5149.57, 2743.72],
};

/** Promitzer, Table 5.2: rounds, the XORs of a network with 64-bit branches, and of a matrix. */
export const XORS: Record<number, [number, number, number]> = {
  256: [5, 640, 1024],
  512: [6, 1536, 4096],
  1024: [8, 4096, 16384],
  2048: [9, 9216, 65536],
  4096: [10, 20480, 262144],
};

/** Chase et al., Table 21, in bytes: linear matrices, round constants, key matrices and all. */
export const CONSTANT_BYTES: Record<number, number[]> = {
  128: [40960, 320, 43008, 84288],
  192: [138240, 720, 142848, 281808],
  256: [311296, 1216, 319488, 632000],
};

export const beside = (ours: number | string, theirs: number | string): string =>
  `${ours} (${theirs})`;
