/** The command line of `npm run bench`. */

import { parseArgs } from 'node:util';
import {
  availableBackends,
  type BackendName,
  type ParameterSetName,
  parameterSets,
} from 'picnic-pq';

export const USAGE = `Usage: npm run bench -- [options]

  --set NAME       a parameter set to time; repeat it for more (default: all)
  --backend NAME   a backend to time; repeat it for more (default: all available)
  --seconds N      the time to spend on each row of the table (default: 3)
  --help           print this text`;

export interface Options {
  readonly sets: ParameterSetName[];
  readonly backends: BackendName[];
  readonly secondsPerRow: number;
  readonly help: boolean;
}

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      set: { type: 'string', multiple: true },
      backend: { type: 'string', multiple: true },
      seconds: { type: 'string', default: '3' },
      help: { type: 'boolean', default: false },
    },
  });

  const secondsPerRow = Number(values.seconds);
  if (!Number.isFinite(secondsPerRow) || secondsPerRow <= 0) {
    throw new Error(`--seconds takes a positive number, not "${values.seconds}"`);
  }

  const setNames = Object.values(parameterSets).map((set) => set.name);
  return {
    sets: choose('--set', values.set, setNames),
    backends: choose('--backend', values.backend, availableBackends()),
    secondsPerRow,
    help: values.help,
  };
}

function choose<Name extends string>(
  option: string,
  wanted: string[] | undefined,
  known: Name[],
): Name[] {
  if (wanted === undefined) {
    return known;
  }
  return wanted.map((name) => {
    const match = known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    if (match === undefined) {
      throw new Error(`${option} takes one of ${known.join(', ')}, not "${name}"`);
    }
    return match;
  });
}
