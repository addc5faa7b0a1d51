/** Runs the pinned tools that scripts/install-toolchain.sh installs. */

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

const EMSCRIPTEN = resolve('.toolchain/emscripten/bin');
const BINARYEN = resolve('.toolchain/binaryen/node_modules/binaryen');
const PYTHON = resolve('.toolchain/python/bin');

export const TOOLS = {
  emcc: `${EMSCRIPTEN}/emcc`,
  clang: `${EMSCRIPTEN}/clang`,
  'wasm-opt': `${BINARYEN}/bin/wasm-opt`,
  'clang-format': `${PYTHON}/clang-format`,
  'clang-tidy': `${PYTHON}/clang-tidy`,
  vsg: resolve('.toolchain/hardware/bin/vsg'),
  ruff: resolve('.toolchain/hardware/bin/ruff'),
};

/** Returns what the tool printed. Its errors go to the terminal. */
export function runTool(tool: keyof typeof TOOLS, args: string[]): string {
  if (!existsSync(TOOLS[tool])) {
    throw new Error(`${tool} is not installed. Run scripts/install-toolchain.sh first.`);
  }
  // Last on PATH, because Emscripten brings a Node of its own.
  const PATH = [process.env.PATH, EMSCRIPTEN].join(delimiter);
  const { status, stdout } = spawnSync(TOOLS[tool], args, {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    env: { ...process.env, PATH, EM_BINARYEN_ROOT: BINARYEN },
  });
  if (status !== 0) {
    throw new Error(`${tool} failed.\n${stdout}`);
  }
  return stdout;
}

/** The flags with which Emscripten calls its Clang. */
export function emscriptenFlags(): string[] {
  return runTool('emcc', ['--cflags', '-O2']).trim().split(/\s+/);
}
