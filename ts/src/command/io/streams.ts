/** Node builds each standard stream at its first use, which is a fair share of a short run. */

export function standardStream(name: 'stdout' | 'stderr'): NodeJS.WriteStream {
  const stream = process[name];
  if (!stream.listeners('error').includes(ignore)) {
    stream.on('error', ignore);
  }
  return stream;
}

/** A failed write is reported to its caller. With no listener it would also crash the process. */
function ignore(): void {}
