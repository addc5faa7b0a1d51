import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ARM_CPUS, emulatorOptions } from '../../../scripts/c/emulator.ts';
import { describeWith } from '../../support/prerequisites.ts';
import { expectCommandToWork } from '../support/expectations.ts';
import { pinned } from '../support/pinned.ts';
import { copyOfPackage, inConsumer, run, runScript, WORKS } from '../support/project.ts';
import {
  ARM_BACKENDS,
  addonFile,
  expectKnownSignatures,
  expectLatticeAsHere,
  nativeBackendsHere,
  toolchainAnd,
} from './support.ts';

const ONE_SET = ['picnic-L1-FS'];

const onArm = (cpu: string) => (args: string[]) =>
  run('qemu-aarch64', [...emulatorOptions(cpu), pinned('node-arm64'), ...args], inConsumer());

const onX64 = (cpu: string) => (args: string[]) =>
  run('qemu-x86_64', ['-cpu', cpu, process.execPath, ...args], inConsumer());

const prerequisite = toolchainAnd('qemu-aarch64', 'qemu-x86_64', 'aarch64-linux-gnu-gcc');

describeWith(prerequisite, 'the addons for glibc', () => {
  test.each(['x64', 'arm64'])('need no glibc after 2.17 on %s', (arch) => {
    const contents = readFileSync(addonFile(`linux-${arch}`), 'latin1');
    const minorVersions = [...contents.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => +minor);
    expect(minorVersions).not.toEqual([]);
    expect(Math.max(...minorVersions)).toBeLessThanOrEqual(17);
  });

  test("give the crate's bytes for all twelve sets on this machine", () => {
    const here = (args: string[]) => run(process.execPath, args, inConsumer());
    expect(nativeBackendsHere()).toContain('native-sse2');
    expectKnownSignatures(here, nativeBackendsHere());
  });

  test("give the crate's bytes for all twelve sets on Arm", () => {
    expectKnownSignatures(onArm(ARM_CPUS.withSha3), ARM_BACKENDS);
  });

  test("give this machine's bytes for the lattice schemes on Arm", () => {
    expectLatticeAsHere(onArm(ARM_CPUS.withSha3), ARM_BACKENDS);
  });

  test('serve the command on Arm', () => {
    const main = 'node_modules/.bin/picnic-pq';
    expectCommandToWork((...args) => onArm(ARM_CPUS.withSha3)([main, ...args]));
  });

  test('leave out SHA3 on an Arm CPU without it', () => {
    expectKnownSignatures(onArm(ARM_CPUS.withoutSha3), ARM_BACKENDS.slice(1), ONE_SET);
  });

  test('leave out AVX-512 on a CPU that has only AVX2', () => {
    const backends = ['native-avx2', 'native-sse2', 'native-portable'];
    expectKnownSignatures(onX64('max,-avx512f'), backends, ONE_SET);
  });

  test.each([
    ['a CPU without AVX', 'Nehalem'],
    ['a system that does not save AVX state', 'max,-xsave'],
    ['a CPU without BMI2', 'max,-bmi2'],
  ])('leave out AVX2 on %s', (_, cpu) => {
    expectKnownSignatures(onX64(cpu), ['native-sse2', 'native-portable'], ONE_SET);
  });

  test("give way to WebAssembly if one is another CPU's, and do not to musl's", () => {
    const project = copyOfPackage('foreign-addon');
    const own = join(project, 'node_modules/picnic-pq/build/addon/linux-x64.node');
    copyFileSync(addonFile('linux-arm64'), own);
    expect(runScript('import.mjs', project)).toEqual({ ...WORKS, backend: 'wasm-simd' });
  });

  test("are passed over for the file with musl's name if they do not load", () => {
    const project = copyOfPackage('second-name');
    const folder = join(project, 'node_modules/picnic-pq/build/addon');
    copyFileSync(addonFile('linux-arm64'), join(folder, 'linux-x64.node'));
    copyFileSync(addonFile('linux-x64'), join(folder, 'linux-x64-musl.node'));
    expect(runScript('import.mjs', project)).toEqual(runScript('import.mjs', inConsumer()));
  });
});
