/** `npm run check -- c-lint`: clang-format and clang-tidy on all C. `--write` formats instead. */

import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { OPENSSL_HEADERS, providerVersionFlag } from '../binaries/recipes.ts';
import {
  backendSource,
  backendSourcesWithParts,
  CORE_FLAGS,
  filesUnder,
  latticeBackendSource,
} from '../c/core.ts';
import { AVX2_FLAGS, AVX512_FLAGS, NEON_SHA3_FLAGS } from '../c/native.ts';
import { emscriptenFlags, runTool, TOOLS } from '../c/toolchain.ts';

const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '*.[ch]', '*.cpp'];
const files = execFileSync('git', listing, { encoding: 'utf8' }).split('\n').filter(existsSync);

const backendsOf = (name: string): string[] => [backendSource(name), latticeBackendSource(name)];

const ARM_TARGET = '--target=aarch64-linux-gnu';
const WINDOWS_TARGET = [
  '--target=x86_64-windows-gnu',
  '-isystem.toolchain/zig/package/ziglang/lib/libc/include/any-windows-any',
];
const NODE_API_HEADERS = '-isystemnode_modules/node-api-headers/include';

/** Sources that only compile for one target. All others are checked for the host. */
const TARGETS = [
  {
    sources: [
      ...backendsOf('simd128'),
      ...filesUnder('wasm', /\.c$/),
      'benchmarks/reductions/signer.c',
    ],
    flags: [...emscriptenFlags(), '-msimd128'],
  },
  { sources: ['core/node/windows.c'], flags: [...WINDOWS_TARGET, NODE_API_HEADERS] },
  { sources: backendsOf('avx2'), flags: AVX2_FLAGS },
  { sources: backendSourcesWithParts('avx512'), flags: AVX512_FLAGS },
  { sources: backendsOf('neon'), flags: [ARM_TARGET] },
  { sources: backendSourcesWithParts('neon_sha3'), flags: [ARM_TARGET, ...NEON_SHA3_FLAGS] },
];

/** The arguments of one run of clang-tidy for each source. */
function tidyJobs(): string[][] {
  const special = new Set(TARGETS.flatMap((target) => target.sources));
  const host = {
    sources: files.filter((file) => file.endsWith('.c') && !special.has(file)),
    flags: [
      '-Icore/c/include',
      NODE_API_HEADERS,
      `-isystem${OPENSSL_HEADERS}`,
      providerVersionFlag(),
    ],
  };
  const choiceOnArm = { sources: backendsOf('choose'), flags: [ARM_TARGET] };
  return [...TARGETS, host, choiceOnArm].flatMap(({ sources, flags }) =>
    sources.map((source) => ['--quiet', source, '--', ...CORE_FLAGS, ...flags]),
  );
}

/** Takes jobs until none is left. Several of these share one iterator. */
async function tidy(jobs: Iterable<string[]>): Promise<void> {
  for (const job of jobs) {
    await promisify(execFile)(TOOLS['clang-tidy'], job).catch((failure) => {
      console.error(failure.stdout || failure.message);
      process.exitCode = 1;
    });
  }
}

if (process.argv.includes('--write')) {
  runTool('clang-format', ['-i', ...files]);
} else {
  runTool('clang-format', ['--dry-run', '--Werror', ...files]);
  const jobs = tidyJobs().values();
  await Promise.all(Array.from({ length: availableParallelism() }, () => tidy(jobs)));
}
