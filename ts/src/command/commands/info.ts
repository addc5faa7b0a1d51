import { backends } from '#modules/picnic';
import { version } from '../../generated/version.ts';
import { type BackendName, createPicnic, type PicnicError } from '../../index.ts';
import { jsonOption } from '../arguments/options.ts';
import { hasCode } from '../failure.ts';
import { toLines } from '../fields.ts';
import type { Subcommand } from '../subcommand.ts';
import { print, printJson } from '../terminal/print.ts';

type Absence = { readonly backend: BackendName; readonly reason: string };

const ARCHITECTURES: Partial<Record<BackendName, string>> = {
  'native-avx512': 'x64',
  'native-avx2': 'x64',
  'native-sse2': 'x64',
  'native-neon-sha3': 'arm64',
  'native-neon': 'arm64',
};

export const infoCommand: Subcommand = {
  name: 'info',
  summary: 'print the version and the backend in use',
  description:
    'Print the version, the backend that computes signatures, and why each faster backend cannot be used.',
  options: [jsonOption()],
  examples: ['info', 'info --json'],
  run: printInfo,
};

async function printInfo({ json }: { json?: boolean }): Promise<void> {
  const notInUse: Absence[] = [];
  const backend = (Object.keys(backends) as BackendName[]).find((name) => {
    const reason = whyNot(name);
    if (reason !== undefined) {
      notInUse.push({ backend: name, reason });
    }
    return reason === undefined;
  });
  const system = { node: process.versions.node, platform: `${process.platform}-${process.arch}` };

  if (json) {
    await printJson({ version, ...system, backend: backend ?? null, notInUse });
  } else {
    const reasons = notInUse.map((absence) => `Not ${absence.backend}: ${absence.reason}`);
    await print(
      `picnic-pq ${version}`,
      toLines({ ...system, backend: backend ?? 'none' }),
      reasons,
    );
  }
}

/** Undefined if it loads. */
function whyNot(backend: BackendName): string | undefined {
  const architecture = ARCHITECTURES[backend] ?? process.arch;
  if (architecture !== process.arch) {
    return `It is for ${architecture} CPUs.`;
  }
  try {
    createPicnic({ backend });
    return undefined;
  } catch (error) {
    if (!hasCode(error, 'ERR_BACKEND_UNAVAILABLE')) {
      throw error;
    }
    // The rest of the message is advice for a program.
    const { message, cause } = error as PicnicError;
    const [summary] = message.split(/(?<=\.) Use /);
    return cause instanceof Error ? `${summary} ${cause.message.trim()}` : summary;
  }
}
