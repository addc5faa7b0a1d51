/** Runs vsg on the VHDL, and Ruff on all Python. With `--write` they format instead. */

import { parseArgs } from 'node:util';
import { runTool } from '../c/toolchain.ts';
import { vhdlSources } from './netlist.ts';

const { write } = parseArgs({ options: { write: { type: 'boolean' } } }).values;

const written = vhdlSources().filter((file) => !file.includes('.generated.'));
const style = ['--configuration', 'core/vhdl/vsg.yaml', '--output_format', 'syntastic'];
runTool('vsg', [...style, write ? '--fix' : '--all_phases', '--filename', ...written]);
const PYTHON_FOLDERS = ['tests', 'core/c/examples'];
runTool('ruff', ['format', '--quiet', ...(write ? [] : ['--check']), ...PYTHON_FOLDERS]);
runTool('ruff', ['check', '--quiet', ...(write ? ['--fix'] : []), ...PYTHON_FOLDERS]);
