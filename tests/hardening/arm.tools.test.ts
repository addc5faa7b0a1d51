/** The Arm backends under qemu, as zig builds them for a release. tests/packaging checks their bytes. */

import { execFileSync } from 'node:child_process';
import { ZIG_CC, zigFlags } from '../../scripts/binaries/recipes.ts';
import {
  ARM_COMPILER,
  ARM_EMULATOR,
  buildTracer,
  emulatorOptions,
  traceOnArm,
} from '../../scripts/c/emulator.ts';
import { compileNative, NATIVE_FLAGS } from '../../scripts/c/native.ts';
import { sets } from '../support/helpers.ts';
import { describeWith, findTool } from '../support/prerequisites.ts';
import { expectToPassOn, filesThatDivide } from './expectations.ts';
import { TOOLCHAIN } from './programs.ts';

const CORE = 'build/tests/core-arm64.o';

/** Fewer than any set's proof takes, so a trace that ends too soon is noticed. */
const MIN_INSTRUCTIONS = 1e6;

function linkWithCore(name: string, files: string[]): string {
  const output = `build/tests/${name}-arm64`;
  const sources = ['harness.c', ...files].map((file) => `tests/hardening/c/${file}`);
  execFileSync(ARM_COMPILER, [...NATIVE_FLAGS, CORE, ...sources, '-Wl,-z,now', '-o', output]);
  return output;
}

const prerequisite = {
  name: 'the toolchain, qemu-user and an Arm compiler',
  isPresent: TOOLCHAIN.isPresent && ['cc', ARM_EMULATOR, ARM_COMPILER].every(findTool),
};

describeWith(prerequisite, 'the core on Arm', () => {
  beforeAll(() => {
    compileNative({
      compiler: ZIG_CC,
      arch: 'arm64',
      sources: [],
      flags: [...zigFlags('linux-arm64'), '-gdwarf-4'],
      linkFlags: ['-r'],
      output: CORE,
    });
  }, 300_000);

  test('leaves no secret in its workspace or on its stack', () => {
    const program = linkWithCore('wiping', ['wiping.c', 'traces.c']);
    const backends = ['native-neon-sha3', 'native-neon', 'native-portable'];
    expectToPassOn(backends, ARM_EMULATOR, ...emulatorOptions(), program);
  }, 300_000);

  test('does not divide', () => {
    expect(filesThatDivide(CORE, 'aarch64-linux-gnu-objdump')).toEqual([]);
  });

  describe('with two different secrets', () => {
    let tracer: string;
    let program: string;
    beforeAll(() => {
      tracer = buildTracer('build/tests/tracer.so');
      program = linkWithCore('same-trace', ['same_trace.c', 'leaks.c']);
    });

    test.each(['neon-sha3', 'neon'])(
      'takes the same branches and addresses on %s',
      (backend) => {
        const traces = traceOnArm(tracer, program, backend);
        expect(traces).toHaveLength(2 * sets.length);
        for (let at = 0; at < traces.length; at += 2) {
          expect(traces[at].instructions).toBeGreaterThan(MIN_INSTRUCTIONS);
          expect(traces[at + 1]).toEqual(traces[at]);
        }
      },
      300_000,
    );

    test.each(['branch', 'address'])('whereas a leak by %s changes the trace', (kind) => {
      const [first, second] = traceOnArm(tracer, program, 'neon-sha3', kind);
      expect(second.digest).not.toBe(first.digest);
    });
  });
});
