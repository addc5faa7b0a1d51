/** What consumer/pool/round-trip.mjs reports wherever the pool works. */
export const poolWorks = (mode: 'workers' | 'inline') => ({
  verdicts: [false, true, false, false],
  validOnMainThread: true,
  errorCode: 'ERR_INVALID_KEY',
  mode,
});

/** What consumer/pool/survive-death.mjs reports. */
export const SURVIVES_DEATH = { outcomes: ['ERR_WORKER_FAILED', 'signed'], mode: 'workers' };
