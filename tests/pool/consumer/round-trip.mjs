/** Uses a pool beside the main thread's own engine, and reports what it saw. It never closes it. */
export default async function roundTrip({ keygen, verify, PicnicError }, pool) {
  const { secretKey, publicKey } = keygen();
  const messages = [1, 2, 3, 4].map((byte) => Uint8Array.of(byte));
  const options = { context: Uint8Array.of(5, 6) };

  const signatures = await pool.signBatch(messages, secretKey, options);
  const items = signatures.map((signature) => ({ signature, message: messages[1], publicKey }));
  const verdicts = pool.verifyBatch(items, options);
  const validOnMainThread = verify(signatures[0], messages[0], publicKey, options);

  // Only the engine can tell that the halves disagree, so this error is made in the worker.
  secretKey[1] ^= 1;
  const error = await pool.sign(messages[0], secretKey).catch((reason) => reason);

  return {
    verdicts: await verdicts,
    validOnMainThread,
    errorCode: error instanceof PicnicError && error.code,
    mode: pool.mode,
  };
}
