/** `npm run bench -- reductions`: signing with and without the reduced round keys and linear layer. */

import { readFileSync } from 'node:fs';
import { backendSource, commonSources, sourcesOf } from '../scripts/c/core.ts';
import { compileWasm } from '../scripts/c/wasm.ts';
import { runBenchmark } from './command.ts';
import { METHODS } from './lowmc/ciphers.ts';
import { INSTANCES } from './lowmc/papers.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { SPEED_UP_WIDTH, startTable, timesWithSpeedUps } from './table.ts';

interface Signer {
  readonly memory: WebAssembly.Memory;
  prepare(
    bits: number,
    sboxes: number,
    rounds: number,
    repetitions: number,
    method: number,
  ): number;
  sign(byMethod: boolean): number;
}

function compileSigner(): WebAssembly.Module {
  const output = 'build/reductions/signer.wasm';
  const sources = [backendSource('simd128'), ...commonSources(), ...sourcesOf('lowmc_kit')];
  const flags = ['-msimd128', '-DMAX_BLOCK_BYTES=128'];
  compileWasm([...flags, ...sources, 'benchmarks/reductions/signer.c'], output);
  return new WebAssembly.Module(readFileSync(output));
}

function prepareSigner(
  module: WebAssembly.Module,
  { blockBits, sboxes, rounds }: (typeof INSTANCES)[number],
  method: number,
): Signer {
  const signer = new WebAssembly.Instance(module).exports as unknown as Signer;
  const repetitions = Math.ceil(blockBits / Math.log2(1.5));
  const address = signer.prepare(blockBits, sboxes, rounds, repetitions, method);
  const signed = (byMethod: boolean): Buffer =>
    Buffer.from(new Uint8Array(signer.memory.buffer, address, signer.sign(byMethod)));
  if (!signed(true).equals(signed(false))) {
    throw new Error(`The method ${METHODS[method]} gave another signature`);
  }
  return signer;
}

await runBenchmark({ suite: 'reductions', flags: ['seconds'] }, async (options) => {
  const module = compileSigner();
  console.log('Time to sign, and speed-up over plain. The package signs with the affine map.');
  const printRow = startTable(['block'], [...METHODS, 'affine map'], {
    label: 5,
    figure: SPEED_UP_WIDTH,
  });
  for (const shape of INSTANCES) {
    const signers = METHODS.map((_, method) => prepareSigner(module, shape, method));
    const timers = [
      ...signers.map((signer) => timerFor(() => signer.sign(true))),
      timerFor(() => signers[0].sign(false)),
    ];
    const times = await fastestTimes(timers, options.millisecondsPerComparison);
    printRow([String(shape.blockBits)], timesWithSpeedUps(times));
  }
});
