const PATIENCE_SECONDS = 10;

/**
 * Calls `onExpiry` unless the returned function is called first. It counts ticks, so time for
 * which this thread was blocked, and could not have heard an answer, is not held against a worker.
 */
export function startDeadline(onExpiry: () => void): () => void {
  let secondsLeft = PATIENCE_SECONDS;
  const timer = setInterval(() => {
    secondsLeft--;
    if (secondsLeft === 0) {
      clearInterval(timer);
      onExpiry();
    }
  }, 1000);
  (timer as { unref?(): void }).unref?.();
  return () => clearInterval(timer);
}
