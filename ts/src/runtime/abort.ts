/** Older signals, and those of jsdom and of polyfills, lack `throwIfAborted` or even a reason. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw reasonOf(signal);
  }
}

export function reasonOf({ reason }: AbortSignal): unknown {
  return reason === undefined
    ? Object.assign(new Error('The call was aborted.'), { name: 'AbortError' })
    : reason;
}

interface Watch {
  readonly reactions: Set<() => void>;
  readonly listener: () => void;
}

const watches = new WeakMap<AbortSignal, Watch>();

/**
 * Gives the function that stops watching. All who watch a signal share one listener, because Node
 * warns of a leak at the eleventh.
 */
export function onAbort(signal: AbortSignal, react: () => void): () => void {
  const { reactions, listener } = watches.get(signal) ?? startWatching(signal);
  reactions.add(react);
  return () => {
    if (reactions.delete(react) && reactions.size === 0) {
      watches.delete(signal);
      signal.removeEventListener('abort', listener);
    }
  };
}

function startWatching(signal: AbortSignal): Watch {
  const reactions = new Set<() => void>();
  const listener = () => {
    for (const react of reactions) {
      react();
    }
  };
  signal.addEventListener('abort', listener);
  watches.set(signal, { reactions, listener });
  return { reactions, listener };
}

/** A race with one long-lived promise would keep every chunk in memory. */
export function unlessAborted<Value>(
  work: Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (!signal) {
    return work;
  }
  return new Promise((resolve, reject) => {
    const abort = () => reject(reasonOf(signal));
    const stopWatching = onAbort(signal, abort);
    Promise.resolve(work)
      // An earlier listener may have kept the event from ours.
      .then((value) => (signal.aborted ? abort() : resolve(value)), reject)
      .finally(stopWatching);
    if (signal.aborted) {
      abort();
    }
  });
}
