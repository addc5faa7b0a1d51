import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { bundle, inlinedModules } from './support/bundle.ts';
import { inConsumer } from './support/project.ts';

// A limit catches accidents, and stays about 10% above the size. Only that of verify is held tight.
test.each([
  { entry: 'picnic-pq/verify', limit: 22_000, module: 'verify-simd' },
  { entry: 'picnic-pq', limit: 30_000, module: 'simd' },
  { entry: 'picnic-pq/jws', limit: 35_000, module: 'simd' },
  { entry: 'picnic-pq/keys', limit: 41_500, module: 'simd' },
  { entry: 'picnic-pq/document', limit: 80_500, module: 'simd' },
])('all of $entry, for a browser, gzips to at most $limit bytes', async (budget) => {
  const file = `all-of-${budget.module}.mjs`;
  writeFileSync(inConsumer(file), `export * from '${budget.entry}';`);
  const code = await bundle(file);

  expect(inlinedModules(code)).toEqual([budget.module]);
  expect(gzipSync(code).length).toBeLessThanOrEqual(budget.limit);
});
