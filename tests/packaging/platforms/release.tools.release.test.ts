import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeWith } from '../../support/prerequisites.ts';
import { pinned } from '../support/pinned.ts';
import { inWorkspace, root, run, tarball } from '../support/project.ts';
import { addonFile, toolchainAnd } from './support.ts';

describeWith(toolchainAnd('tar', 'sha256sum'), 'a release', () => {
  test('carries seven addons in under 3 MB', () => {
    expect(readdirSync(dirname(addonFile('any'))).sort()).toEqual([
      'darwin-arm64.node',
      'darwin-x64.node',
      'linux-arm64-musl.node',
      'linux-arm64.node',
      'linux-x64-musl.node',
      'linux-x64.node',
      'win32-x64.node',
    ]);
    expect(statSync(tarball()).size).toBeLessThan(3.3e6);
  });

  test('has checksums of the addons and the provider in it', () => {
    run('tar', ['-xf', tarball(), 'package/build'], inWorkspace());
    const sums = join(root, 'build/release/SHA256SUMS');
    const printed = run('sha256sum', ['--check', '--ignore-missing', sums], inWorkspace());
    expect(printed.match(/\.node: OK$/gm)).toHaveLength(7);
    expect(printed).toContain('build/provider/linux-x64.so: OK');
  });

  test('has workflows that actionlint accepts', () => {
    const folder = join(root, '.github/workflows');
    expect(run(pinned('conda/bin/actionlint'), readdirSync(folder), folder)).toBe('');
  });
});
