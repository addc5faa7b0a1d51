import { randomBytes } from 'node:crypto';
import { createExperimentalSigner, createLowMC } from 'picnic-pq/lowmc';
import { MESSAGE_BYTES } from '../contenders.ts';
import { fastestTimes, timerFor } from '../measure.ts';
import { formatRatio, formatTime, startTable } from '../table.ts';
import { INSTANCES } from './papers.ts';

export const METHODS = ['plain', 'reduced-keys', 'reduced'] as const;

const BATCH = 1024;
const BYTES = 32;
const SHAPES = [
  { blockBits: 256, keyBits: 256, sboxes: 10, rounds: 38 },
  { blockBits: 256, keyBits: 256, sboxes: 1, rounds: 380 },
];

export async function printMethods(milliseconds: number): Promise<void> {
  console.log('Time for a 256-bit block with a key of its own, and speed-up over plain.');
  const printRow = startTable(['S-boxes', 'call'], [...METHODS], { label: 12, figure: 18 });
  const [blocks, keys] = [randomBytes(BATCH * BYTES), randomBytes(BATCH * BYTES)];
  const [block, key] = [randomBytes(BYTES), randomBytes(BYTES)];
  for (const shape of SHAPES) {
    const ciphers = METHODS.map((method) => createLowMC({ ...shape, method }));
    const calls = [
      {
        name: 'encryptBatch',
        count: BATCH,
        timers: ciphers.map((cipher) => timerFor(() => cipher.encryptBatch(blocks, keys))),
      },
      {
        name: 'encrypt',
        count: 1,
        timers: ciphers.map((cipher) => timerFor(() => cipher.encrypt(block, key))),
      },
    ];
    for (const { name, count, timers } of calls) {
      const times = await fastestTimes(timers, milliseconds);
      const cells = times.map(
        (time) => `${((1000 * time) / count).toFixed(2)} µs (${formatRatio(times[0] / time)})`,
      );
      printRow([String(shape.sboxes), name], cells);
    }
  }
}

export async function printSigning(milliseconds: number): Promise<void> {
  console.log("\nExperimental signatures over the instances of Promitzer's Table 2.2.");
  const printRow = startTable(['block'], ['repetitions', 'longest', 'set-up', 'sign', 'verify'], {
    label: 5,
    figure: 10,
  });
  const message = randomBytes(MESSAGE_BYTES);
  for (const shape of INSTANCES) {
    const start = performance.now();
    const { keygen, sign, verify, repetitions, lengths } = createExperimentalSigner(shape);
    const setUp = performance.now() - start;
    const { secretKey, publicKey } = keygen();
    const signature = sign(message, secretKey);
    if (!verify(signature, message, publicKey)) {
      throw new Error('A valid signature was rejected');
    }
    const timers = [
      () => sign(message, secretKey),
      () => verify(signature, message, publicKey),
    ].map(timerFor);
    const times = [setUp, ...(await fastestTimes(timers, milliseconds))].map(formatTime);
    printRow(
      [String(shape.blockBits)],
      [String(repetitions), String(lengths.maxSignature), ...times],
    );
  }
}
