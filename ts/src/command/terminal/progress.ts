import { onInterrupt } from './interrupt.ts';
import { eraseStatusLine, showStatusLine } from './print.ts';

const MIB = 2 ** 20;
/** Less than this is read before anyone could see a bar. */
const QUIET_BYTES = 4 * MIB;
const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 30;

export interface Sized {
  readonly length: number;
}

type Chunks<Chunk = Sized> = AsyncIterable<Chunk>;

/** The same chunks, with a bar on standard error if that is a terminal. */
export function withProgress<Chunk extends Sized>(
  chunks: Chunks<Chunk>,
  total: number | undefined,
): Chunks<Chunk> {
  if (total !== undefined && total < QUIET_BYTES) {
    return chunks;
  }
  return process.stderr.isTTY && process.env.TERM !== 'dumb' ? drawing(chunks, total) : chunks;
}

/** The line has room for one bar: that of the file which has been open longest. */
const open = new Set<Chunks>();

async function* drawing<Chunk extends Sized>(
  chunks: Chunks<Chunk>,
  total: number | undefined,
): Chunks<Chunk> {
  let done = 0;
  let drawnAt = Number.NEGATIVE_INFINITY;
  const isDue = () => performance.now() - drawnAt >= REDRAW_MILLISECONDS;
  const hasLine = () => open.values().next().value === chunks;

  open.add(chunks);
  const release = onInterrupt(eraseStatusLine);
  try {
    for await (const chunk of chunks) {
      yield chunk;
      done += chunk.length;
      if (done >= QUIET_BYTES && hasLine() && isDue()) {
        showStatusLine(progressLine(done, total));
        drawnAt = performance.now();
      }
    }
  } finally {
    release();
    if (hasLine()) {
      eraseStatusLine();
    }
    open.delete(chunks);
  }
}

function progressLine(done: number, total: number | undefined): string {
  if (total === undefined || done > total) {
    return `${Math.round(done / MIB)} MiB read`;
  }
  const percent = `${Math.floor((100 * done) / total)}%`.padStart(4);
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
  return `${percent} [${bar}] ${Math.round(done / MIB)} of ${Math.round(total / MIB)} MiB`;
}
