/** The file that `tls-config` writes, for the prebuilt provider and for one's own. */

import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { failure, warning } from '../command/support/folder.ts';
import { copyOfPackage, inConsumer, inWorkspace, run } from '../packaging/support/project.ts';
import { describeWith, describeWithTool } from '../support/prerequisites.ts';
import { CONDA, NODE_24, OPENSSL, TLS_PROGRAMS } from './support/programs.ts';
import { Site } from './support/site.ts';

const PACKAGE = 'node_modules/picnic-pq';

describeWith(TLS_PROGRAMS, 'the provider', () => {
  const site = new Site();
  beforeAll(() => {
    site.configure();
    site.write('note', 'No provider');
    site.certify('root');
  });

  describe('tls-config', () => {
    const prebuilt = inConsumer(PACKAGE, 'build/provider/linux-x64.so');

    function expectToLoad(program: string, provider: string): void {
      expect(site.run(['tls-config', '--provider', provider, '--out', 'own.cnf']).status).toBe(0);
      const env = { OPENSSL_CONF: site.path('own.cnf') };
      const { stdout } = site.runWith(env, [program, 'genpkey', '-algorithm', 'picnic']);
      expect(stdout).toContain('PRIVATE KEY');
    }

    test('keeps any path a path', () => {
      const folder = site.path(` $HOME #1 "é" 'x' \\n\n[a]\tb=`);
      mkdirSync(folder);
      copyFileSync(prebuilt, join(folder, 'picnic.so'));
      expectToLoad(OPENSSL, join(folder, 'picnic.so'));
    });

    test('warns of a provider that does not load, and refuses one that is not there', () => {
      const main = inConsumer('node_modules/.bin/picnic-pq');
      const configure = (provider: string) =>
        site.spawn(NODE_24, [main, 'tls-config', '--provider', provider, '--out', 'bad.cnf']);
      expect(configure('note')).toEqual(warning('still reads no Picnic key'));
      expect(configure('missing.so')).toEqual(failure(2, 'missing.so'));
    });

    test('warns where Node is too old for it, and overwrites no key', () => {
      const main = inConsumer('node_modules/.bin/picnic-pq');
      const old = site.spawn(NODE_24.replace(/24$/, '20'), [
        main,
        'tls-config',
        '--out',
        'old.cnf',
      ]);
      expect(old).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('needs 3.2 or later'),
      });
      expect(site.run('tls-config --out root.key')).toEqual(failure(2, 'never overwritten'));
    });

    test('says what to do where the package has no provider', () => {
      const project = copyOfPackage('no-provider');
      rmSync(join(project, PACKAGE, 'build/provider'), { recursive: true });
      const main = join(project, PACKAGE, 'dist/cjs/command/main.cjs');
      const outcome = site.spawn(process.execPath, [main, 'tls-config', '--out', 'none.cnf']);
      expect(outcome).toEqual(failure(2, 'build core/openssl with CMake'));
    });

    test('has a provider that exports its entry alone, and links no libcrypto', () => {
      const listed = run(
        'objdump',
        ['--private-headers', '--dynamic-syms', prebuilt],
        inConsumer(),
      );
      expect(listed.match(/(?<=\.text\s.*\s)\w+$/gm)).toEqual(['OSSL_provider_init']);
      expect(listed).not.toMatch(/libcrypto|libssl|UND.*\s(OSSL|EVP|CRYPTO)_/);
    });

    describeWithTool('cmake', 'with the shipped sources', () => {
      test('takes a provider that CMake built', () => {
        const folder = inWorkspace('provider');
        const source = inConsumer(PACKAGE, 'core/openssl');
        run('cmake', ['-S', source, '-B', folder, `-DOPENSSL_ROOT_DIR=${CONDA}`], source);
        run('cmake', ['--build', folder], folder);
        expectToLoad(OPENSSL, join(folder, 'picnic.so'));
      }, 300_000);
    });
  });
});
