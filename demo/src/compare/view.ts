/** Compare: runs the timing worker, and shows its results as a chart and a table. */

import { type ParameterSet, parameterSets } from 'picnic-pq';
import { byId, element } from '../page/dom.ts';
import { formatDuration, formatSize } from '../page/text.ts';
import { drawChart, type Operation } from './chart.ts';
import type { Timing } from './worker.ts';

export function startCompare(view: HTMLElement): void {
  const sets = Object.values(parameterSets).sort((first, second) => first.level - second.level);
  const status = byId('compare-status');
  const problem = byId('compare-problem');
  const measure = byId('measure');
  let timings: Timing[] = [];
  let worker: Worker | undefined;

  function draw(): void {
    byId('timings').replaceChildren(...sets.map((set) => tableRow(set, timings)));
    if (!view.hidden) {
      const { value } = view.querySelector('#operation :checked') as HTMLInputElement;
      drawChart(byId('chart'), timings, value as Operation);
    }
  }

  function start(): void {
    timings = [];
    worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Timing>) => {
      timings.push(data);
      draw();
      if (timings.length === sets.length) {
        stop();
      }
    };
    worker.onerror = ({ message = 'Its script did not load.' }) => {
      problem.textContent = `The measurement failed. ${message}`;
      stop();
    };
    problem.textContent = '';
    status.textContent = 'Measuring…';
    measure.textContent = 'Stop';
    draw();
  }

  function stop(): void {
    worker?.terminate();
    worker = undefined;
    status.textContent = `Measured ${timings.length} of ${sets.length} sets.`;
    measure.textContent = 'Measure again';
  }

  measure.addEventListener('click', () => (worker ? stop() : start()));
  byId('operation').addEventListener('change', draw);
  new ResizeObserver(draw).observe(byId('chart'));
}

function tableRow({ name }: ParameterSet, timings: Timing[]): HTMLElement {
  const timing = timings.find(({ set }) => set.name === name);
  const figures = timing
    ? [formatDuration(timing.sign), formatDuration(timing.verify), formatSize(timing.bytes)]
    : ['–', '–', '–'];
  const cells = figures.map((figure) => element('td', {}, figure));
  return element('tr', {}, element('th', { scope: 'row' }, name), ...cells);
}
