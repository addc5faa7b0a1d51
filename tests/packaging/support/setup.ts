import { copyFileSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConsumer, inConsumer, root, run, tarball } from './project.ts';

/** Installs the tarball that `pack` leaves in the folder that it returns, for all tests to share. */
export function install(pack: (workspace: string) => string): void {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'picnic-pq-')));
  process.env.PICNIC_TEST_WORKSPACE = workspace;
  process.once('exit', () => rmSync(workspace, { recursive: true, force: true }));

  const folder = pack(workspace);
  const [packed] = readdirSync(folder).filter((name) => name.endsWith('.tgz'));
  copyFileSync(join(folder, packed), tarball());
  createConsumer(inConsumer(), tarball());
  run(process.execPath, ['verify/write-sample.cjs'], inConsumer());
}

/** Packing builds dist/ and this machine's addon. A release that is already installed serves too. */
export default function setup(): void {
  if (!process.env.PICNIC_TEST_WORKSPACE) {
    install((workspace) => {
      run('npm', ['pack', '--pack-destination', workspace], root);
      return workspace;
    });
  }
}
