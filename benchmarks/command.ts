/** What every benchmark does around its measurements. */

import { cpus } from 'node:os';
import { type Options, parseOptions, type Settings, usage } from './options.ts';
import { Peer } from './peer/client.ts';

/** Reads the command line, names the machine, and reports a failure in one line. */
export async function runBenchmark(
  settings: Settings,
  benchmark: (options: Options) => Promise<void> | void,
): Promise<void> {
  try {
    const options = parseOptions(process.argv.slice(2), settings);
    if (options.help) {
      console.log(usage(settings));
      return;
    }
    console.log(describeMachine());
    await benchmark(options);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}

export function describeMachine(): string {
  return `${cpus()[0]?.model.trim() ?? process.arch}, Node ${process.versions.node}`;
}

export async function withPeer<Result>(use: (peer: Peer) => Promise<Result>): Promise<Result> {
  console.error('Building the crate with Cargo; the first time takes about a minute.');
  const peer = await Peer.start();
  try {
    return await use(peer);
  } finally {
    peer.close();
  }
}
