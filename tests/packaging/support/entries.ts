import { poolWorks } from './pool.ts';
import { FORMATS_WORK, WORKS } from './project.ts';

/** What consumer/runtimes/entries.mjs reports wherever the package works. */
export const everyEntryWorks = (backend: unknown, mode: 'workers' | 'inline') => ({
  root: { ...WORKS, backend },
  verify: { ...WORKS, backend: 'wasm-simd' },
  pool: poolWorks(mode),
  formats: FORMATS_WORK,
  lowmc: '80,162,93',
  lattice: true,
});
