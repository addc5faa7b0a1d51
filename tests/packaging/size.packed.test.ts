import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { bundle, inlinedModules } from './support/bundle.ts';
import { inConsumer } from './support/project.ts';

test.each([
  { entry: 'picnic-pq/verify', limit: 22_000, module: 'verify-simd' },
  { entry: 'picnic-pq', limit: 32_000, module: 'simd' },
  { entry: 'picnic-pq/keys', limit: 36_000, module: 'simd' },
  { entry: 'picnic-pq/document', limit: 52_000, module: 'simd' },
])('all of $entry, for a browser, gzips to at most $limit bytes', async (budget) => {
  const file = `all-of-${budget.module}.mjs`;
  writeFileSync(inConsumer(file), `export * from '${budget.entry}';`);
  const code = await bundle(file);

  expect(inlinedModules(code)).toEqual([budget.module]);
  expect(gzipSync(code).length).toBeLessThanOrEqual(budget.limit);
});

test.each(['picnic-pq/verify', 'picnic-pq', 'picnic-pq/document'])(
  'a bundle of %s starts with its module, so that gzip sees the code as one piece',
  async (entry) => {
    writeFileSync(inConsumer('in-order.mjs'), `export * from '${entry}';`);
    expect((await bundle('in-order.mjs')).slice(0, 1100)).toMatch(/^var \S+="[(-~]{1000}/);
  },
);
