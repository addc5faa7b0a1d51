/** Runs programs for 64-bit Arm under qemu, and traces what they execute. */

import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { CORE_FLAGS } from './core.ts';

export const ARM_COMPILER = 'aarch64-linux-gnu-gcc';
export const ARM_EMULATOR = 'qemu-aarch64';

/** Graviton 2 is a Neoverse N1. */
export const ARM_CPUS = { withSha3: 'max', withoutSha3: 'neoverse-n1' };

/** What a program ran between a `start_trace` and an `end_trace` of emulator/marks.h. */
export interface Trace {
  readonly instructions: number;
  /** Of the addresses of the code that ran, and of its loads and stores. */
  readonly digest: string;
}

export function emulatorOptions(cpu = ARM_CPUS.withSha3): string[] {
  return ['-cpu', cpu, '-L', '/usr/aarch64-linux-gnu'];
}

export function buildTracer(output: string): string {
  mkdirSync(dirname(output), { recursive: true });
  const flags = [...CORE_FLAGS, '-O2', '-fPIC', '-shared'];
  execFileSync('cc', [...flags, 'scripts/c/emulator/tracer.c', '-o', output]);
  return output;
}

/** The program itself must print nothing. */
export function traceOnArm(tracer: string, program: string, ...args: string[]): Trace[] {
  const command = [...emulatorOptions(), '-plugin', tracer, program, ...args];
  const lines = execFileSync(ARM_EMULATOR, command, { encoding: 'utf8' }).split('\n');
  return lines.filter(Boolean).map((line) => {
    const [instructions, digest] = line.split(' ');
    return { instructions: Number(instructions), digest };
  });
}
