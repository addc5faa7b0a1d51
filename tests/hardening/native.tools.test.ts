import { sets } from '../support/helpers.ts';
import { describeWith, describeWithTool } from '../support/prerequisites.ts';
import {
  expectToPass,
  expectToPassValgrind,
  filesThatDivide,
  run,
  VALGRIND_OPTIONS,
} from './expectations.ts';
import { buildProgram, CONSTANT_TIME_FLAGS, SANITIZER_FLAGS, TOOLCHAIN } from './programs.ts';

describeWith(TOOLCHAIN, 'the native core', () => {
  test('passes its tests under the sanitizers', () => {
    const files = [
      'sanitized.c',
      'kernels.c',
      'inputs.c',
      'batches.c',
      'faults.c',
      'job_copies.c',
      'lowmc_kit.c',
      'library.c',
      '../../../core/node/batch.c',
    ];
    expectToPass(
      buildProgram('sanitized', 'clang', files, SANITIZER_FLAGS, {
        linkFlags: ['-Wl,--wrap=aligned_alloc'],
      }),
    );
  }, 300_000);

  test("takes every misuse of the library's interface, and faulty readers, under the sanitizers", () => {
    const files = ['interface.c', 'misuse.c', 'readers.c', 'key_files.c'];
    const program = buildProgram('interface', 'clang', files, SANITIZER_FLAGS);
    expect(run(program)).toMatchObject({ status: 0, stderr: '' });
  }, 300_000);

  test('lets threads start the library at once, under ThreadSanitizer', () => {
    const flags = ['-g', '-O1', '-fsanitize=thread', '-pthread'];
    const program = buildProgram('threads', 'clang', ['library_threads.c'], flags);
    expect(run(program)).toMatchObject({ status: 0, stderr: '' });
  }, 300_000);

  test('has the promised working memory, and the lengths of the API', () => {
    const lines = run(buildProgram('sizes', 'gcc', ['workspace_sizes.c'], ['-O0'])).stdout.split(
      '\n',
    );
    for (const { name, id, level, lengths } of sets) {
      const [workspace, maxSignature, toVerify, pending] = lines[id - 1].split(' ').map(Number);
      const [atLevel1, above] = name.startsWith('picnic3') ? [1e6, 4e6] : [300e3, 800e3];
      expect(workspace).toBeLessThanOrEqual(level === 1 ? atLevel1 : above);
      const savesToVerify = /^picnic3|L5-UR$/.test(name);
      expect(toVerify).toBeLessThanOrEqual(workspace * (savesToVerify ? 0.97 : 1));
      expect(pending).toBeLessThanOrEqual(name.endsWith('UR') ? 400e3 : 130e3);
      expect(maxSignature).toBe(lengths.maxSignature);
    }
  });

  describe.each(['zig', 'gcc'] as const)('built by %s', (compiler) => {
    test('leaves no secret in its workspace or on its stack', () => {
      expectToPass(buildProgram('wiping', compiler, ['wiping.c', 'traces.c', 'registers.c']));
    });

    test("leaves none in the library's engine either", () => {
      expectToPass(buildProgram('engine-wiping', compiler, ['engine_wiping.c', 'traces.c']));
    });

    describeWithTool('valgrind', 'in constant time', () => {
      let program: string;
      beforeAll(() => {
        program = buildProgram(
          'constant-time',
          compiler,
          ['constant_time.c', 'leaks.c', 'job_copies.c', 'lowmc_kit.c', 'library.c'],
          CONSTANT_TIME_FLAGS,
        );
      });

      test('has no branch or address that depends on a secret', () => {
        expectToPassValgrind(program);
      }, 300_000);

      test.each(['branch', 'address'])('whereas a leak by %s is reported', (kind) => {
        const { status, stderr } = run('valgrind', ...VALGRIND_OPTIONS, program, kind);
        expect({ status, stderr }).toEqual({
          status: 9,
          stderr: expect.stringContaining(`leak_by_${kind}`),
        });
      });

      test("divides only in the harness's random numbers, and where the kit builds an instance", () => {
        expect(filesThatDivide(program)).toEqual(['feistel.c', 'harness.c', 'program.c']);
      });
    });
  });
});
