/** The addons on C libraries for which we have no Node, in the small host of host.c. */

import { execFileSync } from 'node:child_process';
import { type TargetName, ZIG_CC, zigFlags } from '../../../scripts/binaries/recipes.ts';
import { digestOf } from '../../core/support/inputs.ts';
import { describeWith } from '../../support/prerequisites.ts';
import { pinned } from '../support/pinned.ts';
import { inConsumer, inWorkspace, root, run } from '../support/project.ts';
import {
  ALL_SETS,
  ARM_BACKENDS,
  addonFile,
  MESSAGE,
  nativeBackendsHere,
  recordedDigests,
  SEED,
  toolchainAnd,
} from './support.ts';

const OLD_GLIBC = pinned('conda/x86_64-conda-linux-gnu/sysroot/lib64');
const MUSL = { x64: '/lib/ld-musl-x86_64.so.1', arm64: '/lib/ld-musl-aarch64.so.1' };

/** What starts a program on each. */
const LAUNCHERS = {
  'linux-x64': [`${OLD_GLIBC}/ld-2.17.so`, '--library-path', OLD_GLIBC],
  'linux-x64-musl': [MUSL.x64],
  'linux-arm64-musl': ['qemu-aarch64', '-cpu', 'max', MUSL.arm64],
};

function buildHost(name: TargetName): string {
  const output = inWorkspace(`host-${name}`);
  const flags = ['-O1', '-dynamic', '-rdynamic', '-isystemnode_modules/node-api-headers/include'];
  run(ZIG_CC, [...zigFlags(name), ...flags, `${__dirname}/host.c`, '-ldl', '-o', output], root);
  return output;
}

function inputOfHost(): Buffer {
  const { keygen } = require(inConsumer('node_modules/picnic-pq'));
  const keys = ALL_SETS.map((set) => keygen(set, { seed: SEED }).secretKey);
  return Buffer.concat([MESSAGE, ...keys].flatMap((bytes) => [Buffer.of(bytes.length), bytes]));
}

describeWith(toolchainAnd('qemu-aarch64', MUSL.x64, MUSL.arm64), 'on musl and glibc 2.17', () => {
  test.each(Object.entries(LAUNCHERS))(
    "%s is the addon that loads, and gives the crate's bytes for all twelve sets",
    (name, [launcher, ...options]) => {
      const glibcName = name.replace('-musl', '');
      const candidates = [glibcName, `${glibcName}-musl`].map(addonFile);
      const printed = execFileSync(launcher, [...options, buildHost(name), ...candidates], {
        input: inputOfHost(),
        encoding: 'utf8',
        maxBuffer: 2 ** 25,
      });

      const [opened, ...lines] = printed.trimEnd().split('\n');
      const digests = {};
      for (const [backend, signature] of lines.map((line) => line.split(' '))) {
        digests[`native-${backend}`] ??= [];
        digests[`native-${backend}`].push(digestOf(Buffer.from(signature, 'hex')));
      }
      const backends = name.includes('arm64') ? ARM_BACKENDS : nativeBackendsHere();
      expect(opened).toBe(addonFile(name));
      expect(Object.entries(digests)).toEqual(
        backends.map((backend) => [backend, recordedDigests(ALL_SETS)]),
      );
    },
    300_000,
  );
});
