/** For which systems the addons and the OpenSSL provider are compiled, and how. */

import { existsSync, readFileSync } from 'node:fs';
import { filesUnder, sourcesOf } from '../c/core.ts';
import type { NativeBuild } from '../c/native.ts';

export interface Target {
  /** The addon is build/addon/NAME.node. ts/src/engine/native/addon.ts forms the same names. */
  readonly name: string;
  /** These two are as Node names them. */
  readonly platform: string;
  readonly arch: string;
  readonly compiler: string;
  readonly flags: string[];
}

/** scripts/install-toolchain.sh makes it, as its last step for zig. */
export const ZIG_CC = '.toolchain/zig/cc';

/** docs/reference/platforms.md lists them. Each ends with the oldest system that the addon loads on. */
const ZIG_TRIPLES = {
  'linux-x64': 'x86_64-linux-gnu.2.17',
  'linux-x64-musl': 'x86_64-linux-musl',
  'linux-arm64': 'aarch64-linux-gnu.2.17',
  'linux-arm64-musl': 'aarch64-linux-musl',
  'darwin-x64': 'x86_64-macos.10.15',
  'darwin-arm64': 'aarch64-macos.11.0',
  'win32-x64': 'x86_64-windows-gnu',
};

export type TargetName = keyof typeof ZIG_TRIPLES;

/** The tests run this one on hardware. Every other addon proves itself when it is loaded. */
const RUN_ON_HARDWARE = 'linux-x64';

/** zig's own defaults are this machine's CPU, and debug information with this machine's paths. */
export function zigFlags(name: TargetName): string[] {
  return [`--target=${ZIG_TRIPLES[name]}`, '-mcpu=baseline', '-g0'];
}

export const PREBUILT: Target[] = (Object.keys(ZIG_TRIPLES) as TargetName[]).map((name) => {
  const [platform, arch] = name.split('-');
  const flags = [...zigFlags(name), ...(name === RUN_ON_HARDWARE ? ['-DADDON_IS_PROVEN'] : [])];
  return { name, platform, arch, compiler: ZIG_CC, flags };
});

const NODE_API_HEADERS = ['node_modules/node-api-headers/include', 'dist/node-api'];

/** scripts/install-toolchain.sh puts them there. */
export const OPENSSL_HEADERS = '.toolchain/headers';

/** Binding at load time keeps the dynamic linker from saving secret registers to the stack. */
const ELF_LINK_FLAGS = ['-shared', '-s', '-Wl,-z,now,-z,relro,-z,noexecstack'];

function linkFlagsOf({ name, platform }: Target): string[] {
  switch (platform) {
    case 'darwin':
      // Without a name of its own, it would record the path that it was written to.
      return ['-shared', '-s', '-undefined', 'dynamic_lookup', `-Wl,-install_name,${name}.node`];
    case 'win32':
      return ['-shared', '-s'];
    default:
      return ELF_LINK_FLAGS;
  }
}

export function addonRecipe(target: Target): NativeBuild {
  const { name, platform, arch, compiler, flags } = target;
  return {
    compiler,
    arch,
    sources: filesUnder('core/node', /\.c$/).filter(
      (file) => platform === 'win32' || !file.endsWith('windows.c'),
    ),
    flags: [`-isystem${NODE_API_HEADERS.find(existsSync)}`, '-DBUILDING_NODE_EXTENSION', ...flags],
    linkFlags: linkFlagsOf(target),
    withLattice: true,
    needsEveryBackend: compiler === ZIG_CC,
    output: `build/addon/${name}.node`,
  };
}

export function providerSources(): string[] {
  return [...filesUnder('core/openssl', /\.c$/), ...sourcesOf('library')];
}

export function providerVersionFlag(): string {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  return `-DPICNIC_PQ_VERSION="${version}"`;
}

/** ts/src/command/commands/tls-config.ts forms the same name. */
export function providerRecipe(): NativeBuild {
  return {
    compiler: ZIG_CC,
    arch: 'x64',
    sources: providerSources(),
    flags: [...zigFlags('linux-x64'), `-isystem${OPENSSL_HEADERS}`, providerVersionFlag()],
    // Unloading it would leak the constants that the library keeps.
    linkFlags: [...ELF_LINK_FLAGS, '-Wl,-z,nodelete', '-ldl'],
    needsEveryBackend: true,
    output: 'build/provider/linux-x64.so',
  };
}

/** All that a release carries. */
export function releaseRecipes(): NativeBuild[] {
  return [...PREBUILT.map(addonRecipe), providerRecipe()];
}
