/** Time against signature size, on logarithmic axes, drawn at the size that it is shown. */

import { type Box, LABEL_HEIGHT, type Point, placeLabels } from './labels.ts';
import type { Timing } from './worker.ts';

export type Operation = 'sign' | 'verify';

const MARGIN = { top: 28, right: 8, bottom: 44, left: 34 };
const KILOBYTES = [9, 300];
const MILLISECONDS_WHILE_EMPTY = [1, 50];
const HEADROOM = 1.4;
/** A shorter line from a point to its label would read as a hyphen. */
const SHORTEST_LEADER = 12;

/** Levels differ in shape as well as in colour. */
const MARKS: Record<number, string> = {
  1: 'm-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  3: 'm-4.5-4.5h9v9h-9z',
  5: 'm0-6 6 10.5h-12z',
};

export function drawChart(container: HTMLElement, timings: Timing[], operation: Operation): void {
  const { clientWidth: width, clientHeight: height } = container;
  const plot = {
    x: MARGIN.left,
    y: MARGIN.top,
    width: width - MARGIN.left - MARGIN.right,
    height: height - MARGIN.top - MARGIN.bottom,
  };
  const times =
    timings.length > 0 ? timings.map((each) => each[operation]) : MILLISECONDS_WHILE_EMPTY;
  const milliseconds = [Math.min(...times) / HEADROOM, Math.max(...times) * HEADROOM];
  const across = logScale(KILOBYTES, plot.x, plot.width);
  const up = logScale(milliseconds, plot.y + plot.height, -plot.height);

  const description = `Time to ${operation} against signature size. The table below has the figures.`;
  const chart = shape('svg', { width, height, role: 'img', 'aria-label': description });
  container.replaceChildren(chart);

  for (const tick of ticksIn(KILOBYTES)) {
    const x = across(tick);
    chart.append(
      shape('path', { class: 'grid', d: `M${x} ${plot.y}v${plot.height}` }),
      shape('text', { x, y: plot.y + plot.height + 16, 'text-anchor': 'middle' }, tick),
    );
  }
  for (const tick of ticksIn(milliseconds)) {
    const y = up(tick);
    chart.append(
      shape('path', { class: 'grid', d: `M${plot.x} ${y}h${plot.width}` }),
      shape('text', { x: plot.x - 6, y: y + 4, 'text-anchor': 'end' }, tick),
    );
  }
  chart.append(
    shape('text', { x: 0, y: 14 }, `Time to ${operation} (ms)`),
    shape('text', { x: width, y: height - 6, 'text-anchor': 'end' }, 'Signature size (kB)'),
  );

  if (timings.length === 0) {
    const middle = { x: plot.x + plot.width / 2, y: plot.y + plot.height / 2 };
    chart.append(shape('text', { ...middle, 'text-anchor': 'middle' }, 'Nothing measured yet'));
  }

  const points = timings.map((each) => ({ x: across(each.bytes / 1000), y: up(each[operation]) }));
  drawPoints(chart, timings, points, plot);
}

function drawPoints(chart: SVGElement, timings: Timing[], points: Point[], plot: Box): void {
  const labels = timings.map(({ set }) =>
    shape('text', { class: `label level-${set.level}` }, set.name.replace('picnic-', '')),
  );
  chart.append(...labels);
  const widths = labels.map((label) => label.getComputedTextLength() + 2);
  for (const [at, box] of placeLabels(points, widths, plot).entries()) {
    const { x, y } = points[at];
    const { level } = timings[at].set;
    const nearestX = Math.min(Math.max(x, box.x), box.x + box.width);
    const nearestY = Math.min(Math.max(y, box.y), box.y + box.height);
    labels[at].setAttribute('x', String(box.x + 1));
    labels[at].setAttribute('y', String(box.y + LABEL_HEIGHT - 3));
    if (Math.hypot(nearestX - x, nearestY - y) > SHORTEST_LEADER) {
      const d = `M${x} ${y}L${nearestX} ${nearestY}`;
      chart.append(shape('path', { class: `leader level-${level}`, d }));
    }
    chart.append(shape('path', { class: `mark level-${level}`, d: `M${x} ${y}${MARKS[level]}` }));
  }
}

function logScale([low, high]: number[], start: number, length: number) {
  return (value: number) => start + (length * Math.log(value / low)) / Math.log(high / low);
}

function ticksIn([low, high]: number[]): number[] {
  const powers = [0.1, 1, 10, 100, 1000, 10_000];
  const ticks = powers.flatMap((power) => [power, 2 * power, 5 * power]);
  return ticks.filter((tick) => tick >= low && tick <= high);
}

function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
  text: string | number = '',
): SVGElementTagNameMap[Tag] {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, String(value));
  }
  node.textContent = String(text);
  return node;
}
