/** `npm run bench -- compilers`: the addon that a release carries, beside one built by `CC`. */

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Package from 'picnic-pq';
import { ZIG_CC } from '../scripts/binaries/recipes.ts';
import { runBenchmark } from './command.ts';
import { compare } from './compare.ts';
import { backendContender, picnicContender } from './contenders.ts';
import { printGains } from './picnic/gains.ts';

const COPY = resolve('build/benchmarks/own-addon');

const ownName = (backend: Package.BackendName): string => `cc ${backend}`;

/** As a user would build it. */
function buildOwnCopy(): Promise<typeof Package> {
  rmSync(COPY, { recursive: true, force: true });
  for (const path of ['package.json', 'dist', 'core']) {
    cpSync(path, `${COPY}/${path}`, { recursive: true });
  }
  execFileSync(process.execPath, [`${COPY}/dist/build-addon.js`]);
  return import(pathToFileURL(`${COPY}/dist/esm/index.js`).href);
}

await runBenchmark(
  { suite: 'compilers', flags: ['set', 'backend', 'seconds'] },
  async (options) => {
    if (!existsSync(ZIG_CC)) {
      throw new Error('zig is not installed. Run scripts/install-toolchain.sh release first.');
    }
    const own = await buildOwnCopy();
    const backends = options.backends.filter((backend) => backend.startsWith('native'));
    const contenders = backends.flatMap((backend) => [
      picnicContender(ownName(backend), own.createPicnic({ backend })),
      backendContender(backend),
    ]);
    const pairings = backends.map((contender) => ({ contender, baseline: ownName(contender) }));
    printGains("Speed-up of zig's build over cc's", await compare(contenders, options), pairings);
  },
);
