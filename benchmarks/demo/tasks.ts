/** Watches how long a page's main thread is held. */

import type { Page } from 'puppeteer-core';

export interface Longest {
  /** From the Long Tasks API, which reports only tasks of 50 ms or more. Otherwise 0. */
  task: number;
  /** Between the ticks of a timer. No task can be longer, however short they all are. */
  gap: number;
}

/** The function that it gives reports the longest, in milliseconds, since its last call. */
export async function watchTasks(page: Page): Promise<() => Promise<Longest>> {
  const record = await page.evaluateHandle(() => {
    const longest = { task: 0, gap: 0 };
    new PerformanceObserver((list) => {
      longest.task = Math.max(longest.task, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: 'longtask' });
    let lastTick = performance.now();
    setInterval(() => {
      longest.gap = Math.max(longest.gap, performance.now() - lastTick);
      lastTick = performance.now();
    }, 4);
    return longest;
  });
  return () =>
    record.evaluate(async (longest) => {
      // Observers hear of a task a little after it ends.
      await new Promise((resolve) => setTimeout(resolve, 200));
      const result = { ...longest };
      Object.assign(longest, { task: 0, gap: 0 });
      return result;
    });
}

export function holdMainThread(page: Page, milliseconds: number): Promise<void> {
  return page.evaluate(async (duration) => {
    await new Promise((resolve) => setTimeout(resolve));
    const end = performance.now() + duration;
    while (performance.now() < end) {
      // Busy on purpose.
    }
  }, milliseconds);
}
