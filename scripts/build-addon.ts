/**
 * Builds the native addon for this machine, with `CC` and `CFLAGS` if they are set. The package
 * ships this script as dist/build-addon.js.
 *
 * `--prebuilt` builds the addons that the package carries instead. It passes over any that it
 * cannot build, because WebAssembly stands in for them.
 */

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { filesUnder } from './c/core.ts';
import { compileNative } from './c/native.ts';

interface Target {
  readonly platform: string;
  readonly arch: string;
  readonly compiler: string;
}

const HOST: Target = {
  platform: process.platform,
  arch: process.arch,
  compiler: process.env.CC || 'cc',
};

const PREBUILT: Target[] = [
  { platform: 'linux', arch: 'x64', compiler: 'x86_64-linux-gnu-gcc' },
  { platform: 'linux', arch: 'arm64', compiler: 'aarch64-linux-gnu-gcc' },
];

const HEADER_DIRECTORIES = ['node_modules/node-api-headers/include', 'dist/node-api'];

const nameOf = ({ platform, arch }: Target): string => `${platform}-${arch}`;
const addonOf = (target: Target): string => `build/addon/${nameOf(target)}.node`;

function hasCompiler({ compiler }: Target): boolean {
  return spawnSync(compiler, ['--version']).status === 0;
}

/** A digest of all that goes into an addon, so that an unchanged one is not built again. */
function digestOfInputs(target: Target): string {
  const digest = createHash('sha256').update(`${target.compiler} ${process.env.CFLAGS}`);
  const scripts = existsSync('scripts/c') ? filesUnder('scripts/c', /\.ts$/) : [];
  for (const file of [
    ...filesUnder('core', /\.[ch]$/),
    ...scripts,
    fileURLToPath(import.meta.url),
  ]) {
    digest.update(readFileSync(file));
  }
  return digest.digest('hex');
}

function build(target: Target): void {
  const addon = addonOf(target);
  const stamp = `${addon}.inputs`;
  const inputs = digestOfInputs(target);
  if (existsSync(addon) && existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) {
    return;
  }
  rmSync(addon, { force: true });
  if (!hasCompiler(target)) {
    throw new Error(`There is no C compiler named ${target.compiler}. Install one, or set CC.`);
  }
  compileNative({
    ...target,
    sources: filesUnder('core/node', /\.c$/),
    flags: [
      `-isystem${HEADER_DIRECTORIES.find(existsSync)}`,
      ...(process.env.CFLAGS?.match(/\S+/g) ?? []),
    ],
    // Binding at load time keeps the dynamic linker from saving secret registers to the stack.
    linkFlags:
      target.platform === 'darwin'
        ? ['-bundle', '-undefined', 'dynamic_lookup']
        : ['-shared', '-s', '-Wl,-z,now,-z,relro,-z,noexecstack'],
    withLattice: true,
    output: `${addon}.new`,
  });
  renameSync(`${addon}.new`, addon);
  writeFileSync(stamp, inputs);
}

function buildPrebuilt(): void {
  for (const target of [HOST, ...PREBUILT.filter((other) => nameOf(other) !== nameOf(HOST))]) {
    try {
      build(target);
    } catch (error) {
      console.error(`No addon for ${nameOf(target)}: ${(error as Error).message.split('\n')[0]}`);
    }
  }
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
if (process.argv.includes('--prebuilt')) {
  buildPrebuilt();
} else {
  try {
    build(HOST);
    console.log(`Built ${addonOf(HOST)}.`);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
