/** The Rust crate `pqcrypto-newhope` as a child process. src/main.rs describes the protocol. */

import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Timer } from '../measure.ts';

const CRATE_DIRECTORY = fileURLToPath(new URL('.', import.meta.url));
const TARGET_DIRECTORY = join(CRATE_DIRECTORY, 'target');
const NANOSECONDS_PER_MILLISECOND = 1e6;

export interface NewHopePeer {
  /** Goes by the child's clock, so the pipe is not counted. */
  timerFor(scheme: string, operation: string): Timer;
  close(): void;
}

/** Builds the program with Cargo, and starts it. */
export async function startNewHopePeer(): Promise<NewHopePeer> {
  const build = ['build', '--release', '--locked', '--target-dir', TARGET_DIRECTORY];
  await promisify(execFile)('cargo', build, {
    cwd: CRATE_DIRECTORY,
    env: { ...process.env, CFLAGS: '-march=native' },
  });
  const child = spawn(join(TARGET_DIRECTORY, 'release', 'newhope-peer'), {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  return {
    timerFor: (scheme, operation) => async (count) => {
      child.stdin.write(`${scheme} ${operation} ${count}\n`);
      const { value: reply = 'nothing' } = await replies.next();
      if (!reply.startsWith('ok ')) {
        throw new Error(`The peer answered "${scheme} ${operation}" with ${reply}`);
      }
      return Number(reply.slice('ok '.length)) / NANOSECONDS_PER_MILLISECOND;
    },
    close: () => child.stdin.end(),
  };
}
