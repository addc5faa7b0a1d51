/** `npm run bench -- coprocessor`: the cycles that the simulated device takes, transfers included. */

import { keygen } from 'picnic-pq';
import { buildSimulator, Simulator } from '../scripts/vhdl/simulator.ts';
import { OPCODE, publicPacket, SEGMENT, secretPacket } from '../ts/src/coprocessor/protocol.ts';
import { ResponseReader } from '../ts/src/coprocessor/response.ts';
import { runBenchmark } from './command.ts';
import { startTable } from './table.ts';

const KEYS = 10;
const MESSAGE = new Uint8Array(64);

async function cyclesOf(level: 1 | 5): Promise<number[][]> {
  const simulator = new Simulator(buildSimulator({ level, can: 'both' }));
  const counts: number[][] = [[], [], [], []];

  async function ask(
    column: number,
    request: Uint8Array,
    secret?: Uint8Array,
  ): Promise<Uint8Array> {
    simulator.send('pdi', request);
    simulator.send('sdi', secret ?? new Uint8Array());
    const { bytes, cycles } = await simulator.receive();
    const response = await new ResponseReader(async () => ({ done: false, value: bytes })).next();
    if (response.reason !== 'none') {
      throw new Error(`The device answered "${response.reason}".`);
    }
    counts[column].push(cycles);
    return response.data;
  }

  for (let run = 0; run < KEYS; run++) {
    const { secretKey, publicKey } = keygen(`picnic-L${level}-FS`);
    const entropy = crypto.getRandomValues(new Uint8Array(publicKey.length - 1));
    const message = [SEGMENT.message, MESSAGE] as const;
    await ask(0, publicPacket(OPCODE.loadKey), secretPacket([SEGMENT.secretKey, secretKey]));
    const toSign = publicPacket(OPCODE.signHedged, message);
    const signature = await ask(1, toSign, secretPacket([SEGMENT.entropy, entropy]));
    const claim = [
      [SEGMENT.publicKey, publicKey],
      message,
      [SEGMENT.signature, signature],
    ] as const;
    await ask(2, publicPacket(OPCODE.verify, ...claim));
    await ask(3, publicPacket(OPCODE.generateKey), secretPacket([SEGMENT.entropy, entropy]));
  }
  await simulator.stop();
  return counts;
}

await runBenchmark({ suite: 'coprocessor', flags: [] }, async () => {
  console.log(
    `The most cycles for any of ${KEYS} keys, with a message of ${MESSAGE.length} bytes.`,
  );
  const printRow = startTable(['set'], ['load', 'sign', 'verify', 'generate']);
  for (const level of [1, 5] as const) {
    const counts = await cyclesOf(level);
    printRow(
      [`picnic-L${level}-FS`],
      counts.map((each) => `${Math.max(...each)}`),
    );
  }
});
