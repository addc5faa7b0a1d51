import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWithTool } from '../support/prerequisites.ts';
import { copyOfPackage, HOST_ADDON, inConsumer, run, runScript, WORKS } from './support/project.ts';

const PACKAGE = 'node_modules/picnic-pq';
const NATIVE = { ...WORKS, backend: expect.stringMatching(/^native-/) };

test('the package has no install script', () => {
  const { scripts } = JSON.parse(readFileSync(inConsumer(PACKAGE, 'package.json'), 'utf8'));
  expect(Object.keys(scripts).filter((name) => name.endsWith('install'))).toEqual([]);
  expect(existsSync(inConsumer(PACKAGE, 'binding.gyp'))).toBe(false);
});

test('without a compiler, packing goes on and the documented command says what is missing', () => {
  const project = copyOfPackage('no-compiler');
  const build = (...args: string[]) =>
    spawnSync(process.execPath, [`${PACKAGE}/dist/build-addon.js`, ...args], {
      cwd: project,
      env: { PATH: project },
      encoding: 'utf8',
    });
  expect(build('--prebuilt')).toMatchObject({ status: 0 });
  expect(build()).toMatchObject({ status: 1, stderr: expect.stringMatching(/no C compiler/) });
  expect(runScript('import.mjs', project)).toMatchObject(WORKS);
});

describeWithTool('cc', 'the addon', () => {
  test.each(['import.mjs', 'require.cjs'])('is what %s gets', (file) => {
    expect(runScript(file, inConsumer())).toEqual(NATIVE);
  });

  test('gives way to WebAssembly, in silence, if it is damaged', () => {
    const project = copyOfPackage('damaged-addon');
    writeFileSync(join(project, HOST_ADDON), 'not a library');
    const { stdout, stderr } = spawnSync(process.execPath, ['import.mjs'], {
      cwd: project,
      encoding: 'utf8',
    });
    expect([JSON.parse(stdout), stderr]).toEqual([{ ...WORKS, backend: 'wasm-simd' }, '']);
  });

  describe('if our tests could not run it', () => {
    function withFault(FAULT: string, FAULTY_BACKENDS: string, ...args: string[]) {
      const { stdout, stderr } = spawnSync(
        process.execPath,
        ['-r', './faulty-addon.cjs', ...args],
        {
          cwd: inConsumer(),
          env: { FAULT, FAULTY_BACKENDS },
          encoding: 'utf8',
        },
      );
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    }

    test('proves itself, and is used', () => {
      for (const file of ['import.mjs', 'lattice-digests.cjs']) {
        expect(withFault('sign', 'none', file)).toEqual(runScript(file, inConsumer()));
      }
    });

    test('gives way to WebAssembly over one wrong bit, which info reports', () => {
      expect(withFault('sign', '.', 'import.mjs')).toEqual({ ...WORKS, backend: 'wasm-simd' });
      const command = `${PACKAGE}/dist/cjs/command/main.cjs`;
      const { notInUse } = withFault('sign', '.', command, 'info', '--json');
      expect(JSON.stringify(notInUse)).toContain('failed its self-test');
    });

    test('loses only the backend, and the schemes, that are at fault', () => {
      const faulty = ['swifftx_compress', 'avx|sse|neon'] as const;
      expect(Object.keys(withFault(...faulty, 'lattice-digests.cjs'))).toEqual(['native-portable']);
      expect(withFault(...faulty, 'import.mjs')).toEqual(NATIVE);
    });
  });

  test('can be built from the shipped sources', () => {
    const project = copyOfPackage('own-build');
    rmSync(join(project, PACKAGE, 'build'), { recursive: true });
    expect(runScript('import.mjs', project)).toEqual({ ...WORKS, backend: 'wasm-simd' });
    run(process.execPath, [`${PACKAGE}/dist/build-addon.js`], project);
    expect(runScript('import.mjs', project)).toEqual(NATIVE);
  });

  test('can be built by a compiler that lacks the newest instructions', () => {
    const project = copyOfPackage('old-compiler');
    const compiler = join(project, 'old-cc');
    const script = '#!/bin/sh\ncase "$*" in *-mavx512* | *+sha3*) exit 1 ;; esac\nexec cc "$@"\n';
    writeFileSync(compiler, script, { mode: 0o755 });
    const built = spawnSync(process.execPath, [`${PACKAGE}/dist/build-addon.js`], {
      cwd: project,
      env: { ...process.env, CC: compiler, CFLAGS: '-O0' },
      encoding: 'utf8',
    });
    expect(built).toMatchObject({ status: 0, stderr: expect.stringMatching(/left out/) });
    const backend = expect.stringMatching(/^native-(avx2|sse2|neon)$/);
    expect(runScript('import.mjs', project)).toEqual({ ...WORKS, backend });
  });
});
