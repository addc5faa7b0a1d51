/** Runs vsg on the VHDL, and Ruff on all Python. With `--write` they format instead. */

import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { vhdlSources } from './netlist.ts';

const { write } = parseArgs({ options: { write: { type: 'boolean' } } }).values;

function run(tool: string, ...args: string[]): void {
  const { status, error } = spawnSync(`.toolchain/hardware/bin/${tool}`, args, {
    stdio: 'inherit',
  });
  if (error) {
    throw new Error(`${tool} is not installed. Run scripts/install-toolchain.sh first.`);
  }
  process.exitCode ||= status ?? 1;
}

const written = vhdlSources().filter((file) => !file.includes('.generated.'));
const style = ['--configuration', 'core/vhdl/vsg.yaml', '--output_format', 'syntastic'];
run('vsg', ...style, write ? '--fix' : '--all_phases', '--filename', ...written);
const PYTHON_FOLDERS = ['tests', 'core/c/examples'];
run('ruff', 'format', '--quiet', ...(write ? [] : ['--check']), ...PYTHON_FOLDERS);
run('ruff', 'check', '--quiet', ...(write ? ['--fix'] : []), ...PYTHON_FOLDERS);
