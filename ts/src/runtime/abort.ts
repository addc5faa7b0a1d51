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
