/** Compiles a configuration's netlist with Verilator, unless it is unchanged since the last time. */

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Configuration, nameOf, netlistOf, TOP } from './netlist.ts';

const HARNESS = resolve('core/vhdl/simulator/simulator.cpp');

const VERILATOR_OPTIONS = [
  ...['--cc', '--exe', '--build', '--build-jobs', '0', '--savable', '--x-initial', 'unique'],
  // These are about how GHDL writes Verilog. Any other warning, such as of two drivers, is fatal.
  ...['-Wno-lint', '-Wno-style', '-Wno-COMBDLY', '-Wno-INITIALDLY', '-Wno-UNOPTFLAT'],
  ...['-MAKEFLAGS', 'OPT_FAST=-O1', '-CFLAGS', '-std=c++17', '--top-module', TOP],
];

/** Gives the program's path. */
export function buildSimulator(configuration: Configuration): string {
  const netlist = netlistOf(configuration);
  const inputs = [netlist, readFileSync(HARNESS, 'utf8'), ...VERILATOR_OPTIONS].join('\n');
  const digest = createHash('sha256').update(inputs).digest('hex').slice(0, 16);
  const program = resolve(`build/vhdl/simulator-${nameOf(configuration)}-${digest}`);
  if (existsSync(program)) {
    return program;
  }
  const folder = `${program}.${process.pid}`;
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(`${folder}/netlist.v`, netlist);
    const args = [...VERILATOR_OPTIONS, '--Mdir', '.', 'netlist.v', HARNESS, '-o', 'simulator'];
    execFileSync('verilator', args, { cwd: folder, stdio: 'pipe' });
    renameSync(`${folder}/simulator`, program);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return program;
}
