import { mkdtempSync, readdirSync, realpathSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConsumer, inConsumer, inWorkspace, root, run, tarball } from './project.ts';

/** Packs and installs once for all the tests in this folder. Packing also builds dist/. */
export default function setup(): void {
  process.env.PICNIC_TEST_WORKSPACE = realpathSync(mkdtempSync(join(tmpdir(), 'picnic-pq-')));

  run('npm', ['pack', '--pack-destination', inWorkspace()], root);
  const [packed] = readdirSync(inWorkspace());
  renameSync(inWorkspace(packed), tarball());

  createConsumer(inConsumer(), tarball());
  run(process.execPath, ['verify/write-sample.cjs'], inConsumer());
}
