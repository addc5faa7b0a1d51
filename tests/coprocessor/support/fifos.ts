/** The simulator behind three FIFOs, which stand in for the files of 128-bit DMA channels. */

import { execFileSync } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Simulator } from '../../../scripts/vhdl/simulator.ts';

const WORD_BYTES = 16;

/** Open at both ends, so that it outlasts each host. */
function openFifo(path: string, isRead: boolean): Socket {
  execFileSync('mkfifo', [path]);
  return new Socket({ fd: openSync(path, constants.O_RDWR), readable: isRead, writable: !isRead });
}

export function serveOverFifos(
  simulator: Simulator,
  directory: string,
  { alter = (packet: Buffer) => packet } = {},
): { stop(): Promise<void> } {
  const inputs = (['pdi', 'sdi'] as const).map((port) => {
    let unsent = Buffer.alloc(0);
    return openFifo(join(directory, port), true).on('data', (chunk) => {
      unsent = Buffer.concat([unsent, chunk]);
      const whole = unsent.length - (unsent.length % WORD_BYTES);
      simulator.send(port, unsent.subarray(0, whole));
      unsent = unsent.subarray(whole);
    });
  });
  const output = openFifo(join(directory, 'pdo'), false);
  async function forward(): Promise<never> {
    for (;;) {
      output.write(alter((await simulator.receive()).bytes));
    }
  }
  const forwarding = expect(forward()).rejects.toThrow('has ended');

  return {
    async stop() {
      for (const fifo of [...inputs, output]) {
        fifo.destroy();
      }
      await simulator.stop();
      await forwarding;
    },
  };
}
