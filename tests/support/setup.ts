import { execSync } from 'node:child_process';
import { inlineModules } from '../../scripts/build/inline-modules.ts';

/** Makes sure that the sources under test carry today's modules, and load today's addon. */
export default function setup(): void {
  inlineModules();
  // .ci/test-release has put a release's addons there.
  if (!process.env.PICNIC_TEST_KEEP_ADDONS) {
    execSync('npm run --silent build:addon', { stdio: 'inherit' });
  }
}
