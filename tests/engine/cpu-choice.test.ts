import { existsSync, readFileSync } from 'node:fs';
import { availableBackends } from 'picnic-pq';
import { describeWith } from '../support/prerequisites.ts';

const CPU_INFO = '/proc/cpuinfo';
const AVX2 = ['avx2', 'bmi1', 'bmi2'];

/** Fastest first, with the features as Linux names them. */
const NEEDS = {
  'native-avx512': [...AVX2, 'avx512f', 'avx512vl', 'avx512bw', 'avx512dq'],
  'native-avx2': AVX2,
  'native-sse2': ['sse2'],
  'native-neon-sha3': ['asimd', 'sha3'],
  'native-neon': ['asimd'],
  'native-portable': [],
};

const backends = availableBackends().filter((name) => name.startsWith('native'));

// Other tests run on whichever backends load, so they would not miss one.
describeWith(
  { name: 'the addon on Linux', isPresent: backends.length > 0 && existsSync(CPU_INFO) },
  'the choice by CPU',
  () => {
    test('offers just the backends whose features Linux reports', () => {
      const words = new Set(readFileSync(CPU_INFO, 'utf8').split(/\s+/));
      const expected = Object.entries(NEEDS)
        .filter(([, features]) => features.every((feature) => words.has(feature)))
        .map(([name]) => name);
      expect(backends).toEqual(expected);
    });
  },
);
