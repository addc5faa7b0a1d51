/** A Rust program as a child process. It answers each line with `ok RESULT` or `error REASON`. */

import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const NANOSECONDS_PER_MILLISECOND = 1e6;

export interface CrateProcess {
  request(command: string, operands?: Uint8Array[]): Promise<string>;
  /** Milliseconds by the child's clock, so the pipe is not counted. */
  time(command: string, operands?: Uint8Array[]): Promise<number>;
  /** The child exits at the end of its input. */
  close(): void;
}

/** Builds the program with Cargo, which takes about a minute the first time, and starts it. */
export async function startCrate(directory: URL, program: string): Promise<CrateProcess> {
  const cwd = fileURLToPath(directory);
  const target = join(cwd, 'target');
  await promisify(execFile)('cargo', ['build', '--release', '--locked', '--target-dir', target], {
    cwd,
    env: { ...process.env, CFLAGS: '-march=native' },
  });
  const child = spawn(join(target, 'release', program), { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function request(command: string, operands: Uint8Array[] = []): Promise<string> {
    const fields = operands.map((bytes) => Buffer.from(bytes).toString('hex'));
    child.stdin.write(`${[command, ...fields].join(' ')}\n`);

    const reply = await replies.next();
    if (reply.done) {
      throw new Error(`The peer exited during "${command}"`);
    }
    if (!reply.value.startsWith('ok ')) {
      throw new Error(`The peer answered "${command}" with "${reply.value}"`);
    }
    return reply.value.slice('ok '.length);
  }

  return {
    request,
    time: async (command, operands) =>
      Number(await request(command, operands)) / NANOSECONDS_PER_MILLISECOND,
    close: () => child.stdin.end(),
  };
}
