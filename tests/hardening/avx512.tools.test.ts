/** What AVX-512 needs beyond native.tools.test.ts: Valgrind and some CPUs cannot run it. */

import { execFileSync } from 'node:child_process';
import { keygen } from 'picnic-pq';
import { digestOf, fixedMessage } from '../core/support/inputs.ts';
import { readRecordedDigests } from '../core/support/recorded-digests.ts';
import { sampleBytes } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { expectToPassOn, NATIVE_BACKENDS, run } from './expectations.ts';
import { buildProgram, MSAN_FLAGS, TOOLCHAIN } from './programs.ts';

const hasAvx512 = NATIVE_BACKENDS.includes('native-avx512');
/** The width that this CPU is given, and the one that others are. */
const WIDTHS = ['avx512', 'avx512-other-width'];
const prerequisite = {
  name: `${TOOLCHAIN.name} on x64`,
  isPresent: TOOLCHAIN.isPresent && process.arch === 'x64',
};

describeWith(prerequisite, 'the AVX-512 backend', () => {
  const builds = hasAvx512 ? ['without', 'with'] : ['without'];

  describe.each(builds)('compiled %s those instructions', (build) => {
    const lowersAvx512 = build === 'without';
    let program: string;
    beforeAll(() => {
      program = buildProgram(`signer-${build}`, 'gcc', ['signer.c'], ['-O1'], { lowersAvx512 });
    }, 300_000);

    test.each(Object.entries(readRecordedDigests()))(
      "gives the crate's bytes for %s",
      (set, digests) => {
        const { secretKey } = keygen(set, { seed: sampleBytes('key seed', 32) });
        const input = Buffer.concat([secretKey, fixedMessage(32)]);
        for (const width of WIDTHS) {
          expect(digestOf(execFileSync(program, [width], { input }))).toBe(digests[32]);
        }
      },
    );

    test(`is ${build} their registers`, () => {
      const code = execFileSync('objdump', ['-d', program], {
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      });
      expect(code).toContain('<avx512_');
      expect(/%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23]\d)/.test(code)).toBe(!lowersAvx512);
    });
  });

  describe(`under MemorySanitizer, ${hasAvx512 ? 'with' : 'without'} those instructions`, () => {
    let program: string;
    beforeAll(() => {
      if (!hasAvx512) {
        process.stderr.write(
          'This CPU lacks AVX-512, so that backend is checked as source only.\n',
        );
      }
      const files = ['constant_time.c', 'leaks.c', 'job_copies.c', 'lowmc_kit.c', 'library.c'];
      program = buildProgram('msan', 'clang', files, MSAN_FLAGS, { lowersAvx512: !hasAvx512 });
    }, 300_000);

    test.each(WIDTHS)('%s has no branch or address that depends on a secret', (width) => {
      expectToPassOn([`native-${width}`], program, width);
    });

    test.each(['branch', 'address'])('whereas a leak by %s is reported', (kind) => {
      const { status, stderr } = run(program, kind);
      expect(status).not.toBe(0);
      expect(stderr).toMatch(new RegExp(`use-of-uninitialized-value.*\\n.*leak_by_${kind}`));
    });
  });
});
