const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What a shell reports for Ctrl-C. */
const INTERRUPTED = 130;

const cleanUps = new Set<{ run: () => void }>();
let isListening = false;
let isStaying = false;

/**
 * Until the returned function is called, a signal runs `cleanUp` and then ends the process as it
 * would have. No signal can break into synchronous code.
 */
export function onInterrupt(cleanUp: () => void): () => void {
  const entry = { run: cleanUp };
  cleanUps.add(entry);
  setListening(true);
  return () => {
    cleanUps.delete(entry);
    setListening(cleanUps.size > 0 || isStaying);
  };
}

/**
 * For the rest of a long job that never waits outside the event loop. A signal that is caught, but
 * not yet handled, is lost when the listeners go.
 */
export function stayListening(): void {
  isStaying = true;
}

function setListening(isWanted: boolean): void {
  if (isListening !== isWanted) {
    isListening = isWanted;
    for (const signal of SIGNALS) {
      process[isWanted ? 'on' : 'off'](signal, interrupt);
    }
  }
}

function interrupt(signal: NodeJS.Signals): void {
  setListening(false);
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
