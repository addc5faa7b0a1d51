import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeWithTool } from '../support/prerequisites.ts';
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
  let url: string;
  beforeAll(() => {
    url = `git+${pathToFileURL(snapshotRepository())}`;
  });

  test('it builds itself without Emscripten, then signs and verifies', () => {
    const consumer = inWorkspace('git-consumer');
    createConsumer(consumer, url);

    expect(runScript('import.mjs', consumer)).toMatchObject(WORKS);
    expect(runScript('require.cjs', consumer)).toEqual(runScript('require.cjs', inConsumer()));
  }, 600_000);

  test('it works without a compiler, on WebAssembly', () => {
    const consumer = inWorkspace('git-consumer-without-cc');
    process.env.CC = 'no-such-compiler';
    try {
      createConsumer(consumer, url);
    } finally {
      delete process.env.CC;
    }
    expect(runScript('import.mjs', consumer)).toEqual({ ...WORKS, backend: 'wasm-simd' });
  }, 600_000);
});
