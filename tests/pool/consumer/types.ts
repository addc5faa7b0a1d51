import { keygen } from 'picnic-pq';
import { createPool, type Pool, type Progress } from 'picnic-pq/pool';

const { secretKey, publicKey } = keygen();
const message = new ArrayBuffer(8);

export async function roundTrip(onProgress: (progress: Progress) => void): Promise<boolean[]> {
  await using pool: Pool = createPool({ createWorker: () => new Worker('worker.js') });
  const signature = await pool.sign(message, secretKey, { signal: AbortSignal.timeout(1) });
  // @ts-expect-error Only batches report progress.
  pool.sign(message, secretKey, { onProgress });
  return pool.verifyBatch([{ signature, message, publicKey }], { onProgress });
}
