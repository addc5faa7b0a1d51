// Vercel, Netlify and Next.js deploy only the files that this tracer finds.
import { cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith } from '../support/prerequisites.ts';
import { HOST_ADDON, inConsumer, inWorkspace, run, runTool } from './support/project.ts';

const REPORT = `
  const pool = createPool({ size: 1 });
  const { secretKey } = keygen();
  pool.sign(new Uint8Array(1), secretKey).then(({ length }) => {
    console.log(availableBackends()[0].startsWith('native'), length > 0);
    return pool.close();
  });`;

const PROGRAMS = {
  'traced.mjs': `
    import { availableBackends, keygen } from 'picnic-pq';
    import { createPool } from 'picnic-pq/pool';`,
  'traced.cjs': `
    const { availableBackends, keygen } = require('picnic-pq');
    const { createPool } = require('picnic-pq/pool');`,
};

describeWith(
  { name: 'an addon', isPresent: existsSync(inConsumer(HOST_ADDON)) },
  '@vercel/nft',
  () => {
    test.each(Object.keys(PROGRAMS))("finds the addon and the pool's worker for %s", (name) => {
      writeFileSync(inConsumer(name), PROGRAMS[name] + REPORT);
      const [, list] = runTool('nft', ['print', name], inConsumer()).split('FILELIST:');
      const deployed = mkdtempSync(inWorkspace('deployed-'));
      for (const file of list.trim().split('\n')) {
        cpSync(inConsumer(file), join(deployed, file));
      }
      expect(run(process.execPath, [name], deployed)).toBe('true true\n');
    });
  },
);
