/** `npm run bench -- instructions`: what the Arm backends execute, counted under qemu. */

import { parameterSets } from 'picnic-pq';
import { ARM_COMPILER, buildTracer, traceOnArm } from '../scripts/c/emulator.ts';
import { compileNative } from '../scripts/c/native.ts';
import { runBenchmark } from './command.ts';
import { OPERATIONS } from './contenders.ts';
import { geometricMean } from './measure.ts';
import { formatRatio, startTable } from './table.ts';

const PROGRAM = 'build/instructions/operations';

const formatMillions = (count: number): string => `${(count / 1e6).toFixed(2)} M`;

await runBenchmark({ suite: 'instructions', flags: ['set'] }, (options) => {
  const tracer = buildTracer('build/instructions/tracer.so');
  compileNative({
    compiler: ARM_COMPILER,
    arch: 'arm64',
    sources: ['benchmarks/instructions/operations.c', 'tests/hardening/c/harness.c'],
    flags: [],
    output: PROGRAM,
  });

  console.log('Instructions that one operation executes in the core. These are not times.');
  const printRow = startTable(['set', 'operation'], ['native-neon', 'native-neon-sha3', 'ratio']);
  const ratios: number[] = [];
  for (const set of options.sets) {
    const [plain, withSha3] = ['neon', 'neon-sha3'].map((backend) =>
      traceOnArm(tracer, PROGRAM, backend, String(parameterSets[set].id)),
    );
    for (const [at, operation] of OPERATIONS.entries()) {
      const counts = [plain[at].instructions, withSha3[at].instructions];
      const ratio = counts[0] / counts[1];
      ratios.push(ratio);
      printRow([set, operation], [...counts.map(formatMillions), formatRatio(ratio)]);
    }
  }
  console.log(`\nGeometric mean of the ratios: ${formatRatio(geometricMean(ratios))}`);
});
