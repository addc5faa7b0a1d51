import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ZIG_CC } from '../../../scripts/binaries/recipes.ts';
import { fixedMessage } from '../../core/support/inputs.ts';
import { readRecordedDigests } from '../../core/support/recorded-digests.ts';
import { toHex } from '../../model/bytes.ts';
import { sampleBytes } from '../../support/helpers.ts';
import type { Prerequisite } from '../../support/prerequisites.ts';
import { findTool } from '../../support/prerequisites.ts';
import { pinned } from '../support/pinned.ts';
import { inConsumer, root, runScript } from '../support/project.ts';

export const ALL_SETS = Object.keys(readRecordedDigests());
export const SEED = sampleBytes('key seed', 32);
export const MESSAGE = fixedMessage(32);
export const ARM_BACKENDS = ['native-neon-sha3', 'native-neon', 'native-portable'];

export const addonFile = (name: string) =>
  inConsumer(`node_modules/picnic-pq/build/addon/${name}.node`);

/** With zig, the tests' tarball is that of `npm run release`. */
export function toolchainAnd(...programs: string[]): Prerequisite {
  const hasToolchain = [join(root, ZIG_CC), pinned('pins')].every(existsSync);
  return {
    name: ['the toolchain', ...programs].join(', '),
    isPresent: hasToolchain && programs.every((name) => existsSync(name) || findTool(name)),
  };
}

/** Runs some Node with these arguments in the consumer's folder, and gives what it printed. */
export type RunNode = (args: string[]) => string;

export function recordedDigests(sets: string[]): string[] {
  return sets.map((set) => readRecordedDigests()[set][MESSAGE.length]);
}

export function nativeBackendsHere(): string[] {
  return Object.keys(runScript('lattice-digests.cjs', inConsumer()));
}

/** Expects just these native backends, each with the crate's signatures. */
export function expectKnownSignatures(runNode: RunNode, backends: string[], sets = ALL_SETS) {
  const printed = runNode(['digests.cjs', sets.join(), toHex(SEED), toHex(MESSAGE)]);
  expect(Object.entries(JSON.parse(printed))).toEqual(
    backends.map((name) => [name, recordedDigests(sets)]),
  );
}

export function expectLatticeAsHere(runNode: RunNode, backends: string[]) {
  const expected = runScript('lattice-digests.cjs', inConsumer())['native-portable'];
  expect(Object.entries(JSON.parse(runNode(['lattice-digests.cjs'])))).toEqual(
    backends.map((name) => [name, expected]),
  );
}
