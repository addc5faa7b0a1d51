/** The memory of all of a Chromium's processes, as Linux accounts for it. */

import { readFileSync } from 'node:fs';
import type { CDPSession } from 'puppeteer-core';

const BYTES_PER_KIBIBYTE = 1024;

export async function browserBytes(session: CDPSession): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { id }) => sum + proportionalBytes(id), 0);
}

/** A page that several processes share counts once in the sum. */
function proportionalBytes(processId: number): number {
  const accounts = readFileSync(`/proc/${processId}/smaps_rollup`, 'utf8');
  return BYTES_PER_KIBIBYTE * Number(/^Pss:\s*(\d+)/m.exec(accounts)?.[1] ?? 0);
}
