/** Runs a probe in a process of its own, for what can be measured only once in each. */

import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** The probe reads its request as JSON from standard input, and prints its report as JSON. */
export function compileProbe<Request, Report>(
  source: URL,
  nodeFlags: string[] = [],
): (request: Request) => Report {
  // Plain Node runs it, so that no TypeScript loader shares its time or its memory.
  const outfile = fileURLToPath(
    new URL(`../build/benchmarks/${basename(source.pathname, '.ts')}.js`, import.meta.url),
  );
  buildSync({
    entryPoints: [fileURLToPath(source)],
    outfile,
    format: 'esm',
    bundle: true,
    packages: 'external',
    external: ['../../dist/*'],
  });

  return (request) => {
    const input = JSON.stringify(request);
    return JSON.parse(
      execFileSync(process.execPath, [...nodeFlags, outfile], { input, encoding: 'utf8' }),
    );
  };
}
