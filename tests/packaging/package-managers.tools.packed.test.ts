/** The tarball as pnpm and Yarn lay it out, which is not as npm does. */

import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  everyEntryWorks,
  expectCommandToWork,
  FASTEST,
  poolWorks,
} from './support/expectations.ts';
import { describeWithPinned, pinned } from './support/pinned.ts';
import { createProject, inWorkspace, root, run, tarball, WORKS } from './support/project.ts';

const MANAGERS = [
  {
    title: 'pnpm',
    name: 'pnpm',
    variables: (registry: URL) => [
      `npm_config_registry=${registry}`,
      `npm_config_store_dir=${inWorkspace('pnpm-store')}`,
      `npm_config_cache_dir=${inWorkspace('pnpm-cache')}`,
      'npm_config_update_notifier=false',
    ],
    hasOwnLayout: (project: string) =>
      realpathSync(join(project, 'node_modules/picnic-pq')).includes('/.pnpm/'),
  },
  {
    title: "Yarn's Plug'n'Play",
    name: 'yarn',
    variables: (registry: URL) => [
      `YARN_NPM_REGISTRY_SERVER=${registry}`,
      ...(registry.protocol === 'http:' ? [`YARN_UNSAFE_HTTP_WHITELIST=${registry.hostname}`] : []),
      `YARN_GLOBAL_FOLDER=${inWorkspace('yarn-global')}`,
      'YARN_ENABLE_TELEMETRY=false',
    ],
    hasOwnLayout: (project: string) =>
      existsSync(join(project, '.pnp.cjs')) && !existsSync(join(project, 'node_modules')),
  },
];

for (const { title, name, variables, hasOwnLayout } of MANAGERS) {
  describeWithPinned([name], `installed by ${title}`, () => {
    let project: string;
    let settings: string[];
    const manager = (...args: string[]) =>
      run('env', [...settings, pinned(name), ...args], project);

    beforeAll(() => {
      project = inWorkspace(`${name}-consumer`);
      settings = variables(new URL(run('npm', ['config', 'get', 'registry'], root).trim()));
      createProject(project);
      manager('add', `picnic-pq@file:${tarball()}`);
      expect(hasOwnLayout(project)).toBe(true);
      manager('node', 'verify/write-sample.cjs');
    });

    test.each([
      ['runtimes/script.mjs', everyEntryWorks(FASTEST, 'workers')],
      ['require.cjs', { ...WORKS, backend: FASTEST }],
      ['pool/require.cjs', poolWorks('workers')],
    ])('%s runs', (script, report) => {
      expect(JSON.parse(manager('node', script))).toEqual(report);
    });

    test('the command runs', () => {
      expectCommandToWork((...args) => manager('picnic-pq', ...args));
    });
  });
}
