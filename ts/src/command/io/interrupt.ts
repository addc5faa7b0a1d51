const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What a shell reports for Ctrl-C. */
const INTERRUPTED = 130;

const cleanUps = new Set<{ run: () => void }>();

/**
 * Until the returned function is called, a signal runs `cleanUp` and then ends the process as it
 * would have. Meanwhile no signal can break into synchronous code.
 */
export function onInterrupt(cleanUp: () => void): () => void {
  const entry = { run: cleanUp };
  if (cleanUps.add(entry).size === 1) {
    listen('on');
  }
  return () => {
    if (cleanUps.delete(entry) && cleanUps.size === 0) {
      listen('off');
    }
  };
}

function listen(onOrOff: 'on' | 'off'): void {
  for (const signal of SIGNALS) {
    process[onOrOff](signal, interrupt);
  }
}

function interrupt(signal: NodeJS.Signals): void {
  listen('off');
  try {
    for (const { run } of cleanUps) {
      run();
    }
  } finally {
    // Windows has no signals to raise. Node would exit with 1, which means "not valid".
    if (process.platform === 'win32') {
      process.exit(INTERRUPTED);
    }
    process.kill(process.pid, signal);
  }
}

/** For a command's last step, which is short: a signal that comes during it is too late. */
export function uninterrupted<Result>(work: () => Result): Result {
  const release = onInterrupt(() => {});
  try {
    return work();
  } finally {
    release();
  }
}
