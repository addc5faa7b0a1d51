/** Signs twice with a pool of one, whose first worker dies when it is given its first task. */
export default async function surviveDeath({ keygen }, createPool, startDoomed, startSound) {
  const starters = [startDoomed, startSound];
  const pool = createPool({ size: 1, createWorker: () => starters.shift()() });
  const { secretKey } = keygen();
  const calls = [1, 2].map((byte) => pool.sign(Uint8Array.of(byte), secretKey));
  const outcomes = await Promise.allSettled(calls);
  await pool.close();
  return { outcomes: outcomes.map(({ reason }) => reason?.code ?? 'signed'), mode: pool.mode };
}
