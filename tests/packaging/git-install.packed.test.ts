import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeWithTool, findTool } from '../support/tools.ts';
import {
  createConsumer,
  inConsumer,
  inWorkspace,
  root,
  run,
  runScript,
  WORKS,
} from './support/project.ts';

// Only to save time: .gitignore keeps everything else that is built out of the commit.
const NOT_COPIED = ['.git', '.toolchain', 'node_modules', 'target'];
// Other tests rewrite this while the copy is made.
const BUILD = join(root, 'build');

/** Commits the working tree to a new repository, so that uncommitted changes are tested too. */
function snapshotRepository(): string {
  const directory = inWorkspace('repository');
  cpSync(root, directory, {
    recursive: true,
    filter: (path) => path !== BUILD && !NOT_COPIED.includes(basename(path)),
  });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  run('git', ['init'], directory);
  run('git', ['add', '--all'], directory);
  run('git', [...identity, 'commit', '--no-gpg-sign', '--message', 'Snapshot'], directory);
  return directory;
}

describeWithTool('git', 'installed from a git URL', () => {
  test('it builds itself without Emscripten, then signs and verifies', () => {
    const consumer = inWorkspace('git-consumer');
    createConsumer(consumer, `git+${pathToFileURL(snapshotRepository())}`);

    expect(runScript('import.mjs', consumer)).toMatchObject(WORKS);
    expect(runScript('require.cjs', consumer)).toEqual(runScript('require.cjs', inConsumer()));
    const addons = (project: string) =>
      readdirSync(join(project, 'node_modules/picnic-pq/build/addon'));
    if (findTool('cc')) {
      expect(addons(consumer)).toEqual(addons(inConsumer()));
    }
  }, 600_000);
});
