import { spawnSync } from 'node:child_process';
import { availableBackends } from 'picnic-pq';
import { sets } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { describeWithTool } from '../support/tools.ts';
import { buildProgram, SANITIZER_FLAGS, TOOLCHAIN } from './programs.ts';

const run = (program: string, ...args: string[]) => spawnSync(program, args, { encoding: 'utf8' });

/** A program that passes says nothing but the backends that it went through. */
function expectToPass(program: string, ...args: string[]): void {
  const { status, stdout, stderr } = run(program, ...args);
  const backends = stdout
    .split('\n')
    .filter(Boolean)
    .map((name) => `native-${name}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(backends).toEqual(availableBackends().filter((name) => name.startsWith('native')));
}

describeWith(TOOLCHAIN, 'the native core', () => {
  test('passes its tests under the sanitizers', () => {
    const files = ['sanitized.c', 'kernels.c', 'inputs.c', 'faults.c', '../../core/node/memory.c'];
    expectToPass(
      buildProgram('sanitized', 'clang', files, SANITIZER_FLAGS, ['-Wl,--wrap=aligned_alloc']),
    );
  }, 300_000);

  test('has the promised working memory, and the lengths of the API', () => {
    const lines = run(buildProgram('sizes', 'gcc', ['workspace_sizes.c'], ['-O0'])).stdout.split(
      '\n',
    );
    for (const { name, id, level, lengths } of sets) {
      const [workspace, maxSignature] = lines[id - 1].split(' ').map(Number);
      const [atLevel1, above] = name.startsWith('picnic3') ? [1e6, 4e6] : [300e3, 800e3];
      expect(workspace).toBeLessThanOrEqual(level === 1 ? atLevel1 : above);
      expect(maxSignature).toBe(lengths.maxSignature);
    }
  });

  describe.each(['gcc', 'clang'] as const)('built by %s', (compiler) => {
    test('leaves no secret in its workspace or on its stack', () => {
      expectToPass(buildProgram('wiping', compiler, ['wiping.c']));
    });

    describeWithTool('valgrind', 'in constant time', () => {
      const options = ['--quiet', '--error-exitcode=9'];
      let program: string;
      beforeAll(() => {
        const flags = ['-gdwarf-4', '-DPICNIC_CHECK_CONSTANT_TIME', '-idirafter/usr/include'];
        program = buildProgram('constant-time', compiler, ['constant_time.c'], flags);
      });

      test('has no branch or address that depends on a secret', () => {
        expectToPass('valgrind', ...options, program);
      }, 300_000);

      test.each(['branch', 'address'])('whereas a leak by %s is reported', (kind) => {
        const { status, stderr } = run('valgrind', ...options, program, kind);
        expect({ status, stderr }).toEqual({
          status: 9,
          stderr: expect.stringContaining(`leak_by_${kind}`),
        });
      });

      // Valgrind does not watch divisions. Only the harness's random numbers may take one.
      test('has no division at all', () => {
        const disassembly = spawnSync('objdump', ['-d', '-l', program], {
          encoding: 'utf8',
          maxBuffer: 2 ** 28,
        }).stdout;
        const dividing = disassembly
          .split(/^(?=\/.*:\d+)/m)
          .filter((sourceLine) => /\t[isu]?div[bwlq]?\s/.test(sourceLine))
          .map((sourceLine) =>
            sourceLine
              .replace(/:[\s\S]*/, '')
              .split('/')
              .pop(),
          );
        expect([...new Set(dividing)]).toEqual(['harness.c']);
      });
    });
  });
});
