/** `npm run bench -- demo`: a 1 GB file signed in the app's production build, in Chromium. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { runBenchmark } from './command.ts';
import { choose, fill, find, press, withApp } from './demo/app.ts';
import { browserBytes } from './demo/memory.ts';
import { holdMainThread, type Longest, watchTasks } from './demo/tasks.ts';
import { MEGABYTE, withLargeFile } from './large-file.ts';
import { startTable } from './table.ts';

const FILE_MEGABYTES = 1000;
const SAMPLE_MILLISECONDS = 200;
const PARTS = 5;
const CONTROL_MILLISECONDS = 150;

await runBenchmark({ suite: 'demo', flags: [] }, () =>
  withLargeFile(FILE_MEGABYTES, (file) => withApp((page, version) => measure(page, version, file))),
);

async function measure(page: Page, version: string, file: string): Promise<void> {
  const session = await page.browser().target().createCDPSession();
  await makeKey(page);
  const takeLongest = await watchTasks(page);
  const before = await browserBytes(session);

  await press(page, 'Sign', 'link');
  await find(page, 'button', 'Choose files');
  await choose(page, file);
  await press(page, 'Sign 1 file');
  const start = performance.now();
  let seconds: number | undefined;
  const finished = page.waitForSelector('::-p-text(of 1 file signed)', { timeout: 0 });
  const ending = finished.finally(() => {
    seconds = (performance.now() - start) / 1000;
  });
  const samples: number[] = [];
  while (seconds === undefined) {
    samples.push(await browserBytes(session));
    await Promise.race([ending, sleep(SAMPLE_MILLISECONDS)]);
  }
  if (!(await page.$('[data-state=signed]'))) {
    throw new Error(await page.$eval('#files', (files) => files.textContent));
  }
  const signing = await takeLongest();
  await holdMainThread(page, CONTROL_MILLISECONDS);
  const control = await takeLongest();

  console.log(`Chromium ${version} signed 1 GB in ${seconds.toFixed(1)} s.`);
  printMemory(before, samples);
  printTasks({ signing, [`control: ${CONTROL_MILLISECONDS} ms`]: control });
}

async function makeKey(page: Page): Promise<void> {
  await press(page, 'Keys', 'link');
  await press(page, 'New key');
  for (const label of ['Your name', 'Passphrase', 'Passphrase again']) {
    await fill(page, label, 'benchmark');
  }
  await page.keyboard.press('Enter');
  await page.waitForSelector('#key-list ::-p-text(Unlocked)');
  await page.waitForSelector('dialog', { hidden: true });
}

function printMemory(before: number, samples: number[]): void {
  const printRow = startTable(['time'], ['peak memory']);
  const format = (bytes: number) => `${(bytes / MEGABYTE).toFixed(0)} MB`;
  printRow(['before'], [format(before)]);
  for (let part = 0; part < PARTS; part++) {
    const within = samples.filter((_, at) => Math.floor((PARTS * at) / samples.length) === part);
    printRow([`to ${(100 * (part + 1)) / PARTS}%`], [format(Math.max(...within))]);
  }
}

function printTasks(rows: Record<string, Longest>): void {
  const printRow = startTable(['main thread'], ['longest task', 'longest timer gap'], {
    label: 16,
  });
  for (const [name, { task, gap }] of Object.entries(rows)) {
    printRow([name], [task > 0 ? `${task.toFixed(0)} ms` : 'under 50 ms', `${gap.toFixed(0)} ms`]);
  }
}
