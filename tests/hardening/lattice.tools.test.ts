import { describeWith, describeWithTool } from '../support/prerequisites.ts';
import { expectToPass, expectToPassValgrind, filesThatDivide } from './expectations.ts';
import { buildProgram, CONSTANT_TIME_FLAGS, SANITIZER_FLAGS, TOOLCHAIN } from './programs.ts';

const FILES = [
  'traces.c',
  ...['probe', 'ntt', 'newhope', 'bcns', 'swifftx'].map((name) => `lattice/${name}.c`),
];

describeWith(TOOLCHAIN, 'the native lattice schemes', () => {
  test('pass their tests under the sanitizers', () => {
    expectToPass(buildProgram('lattice-sanitized', 'clang', FILES, SANITIZER_FLAGS));
  }, 300_000);

  for (const compiler of ['zig', 'gcc'] as const) {
    describeWithTool('valgrind', `built by ${compiler}`, () => {
      let program: string;
      beforeAll(() => {
        program = buildProgram('lattice', compiler, FILES, CONSTANT_TIME_FLAGS);
      });

      test('leave no secret in their workspace or on their stack', () => {
        expectToPass(program, 'wiping');
      });

      test('have no branch or address that depends on a secret', () => {
        expectToPassValgrind(program);
      }, 300_000);

      test("divide only in the harness's random numbers", () => {
        expect(filesThatDivide(program)).toEqual(['harness.c']);
      });
    });
  }
});
