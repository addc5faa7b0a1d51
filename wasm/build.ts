/**
 * `npm run generate -- wasm [MODULE...]`: builds the committed modules, or those named. With
 * `--check` it only compares them with a fresh build, and with `--names` it leaves them alone and
 * writes modules with function names to build/wasm, for a profiler.
 */

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import {
  backendSource,
  commonSources,
  latticeBackendSource,
  latticeSources,
  sourcesOf,
} from '../scripts/c/core.ts';
import { compileWasm } from '../scripts/c/wasm.ts';
import { writeOrCheck } from '../scripts/generate/generated-file.ts';

const VARIANTS = {
  simd: { backend: 'simd128', flags: ['-msimd128'] },
  scalar: { backend: 'portable', flags: [] },
};

const PICNIC = [...commonSources(), 'wasm/signatures.c'];

/** Only a backend with more than one lane gains from them. */
const BATCHES = ['-DWITH_BATCHES'];

/** The inputs of each module, beyond a backend's own source. */
const MODULES: Record<string, (backend: string) => string[]> = {
  picnic: (backend) => [
    ...PICNIC,
    'wasm/sets.c',
    'wasm/sha512.c',
    '-DWITH_TREE_HASH',
    ...(backend === 'simd128' ? BATCHES : []),
  ],
  // Without the exports that sign, the linker drops all that only they reach.
  'picnic-verify': () => [...PICNIC, 'wasm/sets.c', '-DVERIFY_ONLY'],
  'picnic-lowmc': () => [
    ...PICNIC,
    ...sourcesOf('lowmc_kit'),
    'wasm/lowmc_kit.c',
    '-DMAX_BLOCK_BYTES=128',
  ],
  'picnic-lattice': (backend) => [
    ...sourcesOf('base', 'hash'),
    ...latticeSources(),
    latticeBackendSource(backend),
    'wasm/lattice.c',
  ],
};

const { values, positionals } = parseArgs({
  options: {
    check: { type: 'boolean', default: false },
    names: { type: 'boolean', default: false },
  },
  allowPositionals: true,
});
const { check: isCheck, names: keepNames } = values;
if (isCheck && keepNames) {
  throw new Error('With --names, --check has nothing to compare.');
}

const known = Object.keys(MODULES);
for (const name of positionals.length > 0 ? positionals : known) {
  if (!known.includes(name)) {
    throw new Error(`There is no module named ${name}. Choose from ${known.join(', ')}.`);
  }
  const inputs = MODULES[name];
  for (const [variant, { backend, flags }] of Object.entries(VARIANTS)) {
    const file = `${name}-${variant}.wasm`;
    compileWasm([...flags, backendSource(backend), ...inputs(backend)], `build/wasm/${file}`, {
      keepNames,
    });
    if (!keepNames) {
      writeOrCheck(`wasm/${file}`, readFileSync(`build/wasm/${file}`), isCheck);
    }
  }
}
