import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findTool } from '../../support/prerequisites.ts';

export const PYTHON = resolve('.toolchain/hardware/bin/python');

export const SIMULATOR_TOOLS = {
  name: 'ghdl, verilator, make and c++',
  isPresent: ['ghdl', 'verilator', 'make', 'c++'].every(findTool),
};

export const BENCH_TOOLS = {
  name: 'ghdl, and cocotb from scripts/install-toolchain.sh',
  isPresent: existsSync(PYTHON) && findTool('ghdl') !== undefined,
};

/** `npm run coprocessor -- test` sets it. */
export const IS_THOROUGH = process.env.PICNIC_TEST_ALL_HARDWARE === 'true';

export const BUILD_MILLISECONDS = 900_000;
