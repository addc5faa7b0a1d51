/** The coprocessor's sources, and the Verilog netlist that GHDL makes of them for the other tools. */

import { execFileSync } from 'node:child_process';
import { filesUnder } from '../c/core.ts';

export const TOP = 'picnic_coprocessor';

export interface Configuration {
  readonly level: 1 | 5;
  readonly can: 'sign' | 'verify' | 'both';
}

export const nameOf = ({ level, can }: Configuration): string => `L${level}-${can}`;

export const vhdlSources = (): string[] => filesUnder('core/vhdl', /\.vhd$/);

/**
 * GHDL 2.0 leaves the default out of each Verilog `case`, which makes it a latch. The design names
 * every choice and has no `when others`, so the default is never taken.
 */
function withDefaultCases(verilog: string): string {
  return verilog.replace(/(\w+) <= .*;\n(?= *endcase)/g, "$&      default: $1 <= 'bx;\n");
}

export function netlistOf({ level, can }: Configuration): string {
  const signs = can !== 'verify';
  const generics = { level, can_sign: signs, can_generate: signs, can_verify: can !== 'sign' };
  const options = Object.entries(generics).map(([name, value]) => `-g${name}=${value}`);
  // GHDL refuses to make a latch unless it is asked to.
  const args = ['--synth', '--std=08', '--out=verilog', ...options, ...vhdlSources(), '-e', TOP];
  const verilog = execFileSync('ghdl', args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });
  return withDefaultCases(verilog);
}
