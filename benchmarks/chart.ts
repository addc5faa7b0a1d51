/** Draws speed-ups over the crate as an SVG: a panel for each operation, a row for each set. */

import { type Comparison, speedUp } from './compare.ts';
import { OPERATIONS, type Operation } from './contenders.ts';

const MARGIN = 20;
const LABELS_WIDTH = 110;
const PANEL_WIDTH = 340;
const LONGEST_BAR = 290;
const BAR_HEIGHT = 13;
const ROW_GAP = 10;
const ROWS_TOP = 116;
const FOOT_HEIGHT = 36;
const LEGEND_STEP = 120;
const WIDTH = 2 * MARGIN + LABELS_WIDTH + OPERATIONS.length * PANEL_WIDTH;

// The chart has its own background, since a page's theme need not be the one the browser prefers.
const STYLE = `
  svg { --paper: #ffffff; --ink: #1f2328; --faint: #59636e; }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #0d1117; --ink: #f0f6fc; --faint: #9198a1; }
  }
  text { font: 12px system-ui, sans-serif; fill: var(--ink); dominant-baseline: central; }
  .paper { fill: var(--paper); }
  .title { font-size: 16px; font-weight: 600; }
  .heading { font-size: 13px; font-weight: 600; }
  .note { font-size: 11px; fill: var(--faint); }
  .crate { stroke: var(--ink); stroke-dasharray: 3 3; }
`;

/** Blue and orange stay apart for colour-blind readers, and show on either background. */
const COLOURS = ['#e8873a', '#3b82d6'];

interface Layout {
  readonly backends: string[];
  readonly rowHeight: number;
  readonly rowsBottom: number;
  readonly pixelsPerUnit: number;
}

export function drawChart(comparisons: Comparison[], backends: string[], machine: string): string {
  const layout = layOut(comparisons, backends);
  const height = layout.rowsBottom + FOOT_HEIGHT;
  const title = 'Speed-up over the picnic-bindings crate';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="8"/>`,
    text(MARGIN, 26, title, 'title'),
    text(MARGIN, 46, `One thread; longer is faster. ${machine}`, 'note'),
    ...legend(backends),
    ...comparisons.map(({ set }, row) =>
      text(MARGIN, rowTop(layout, row) + (layout.rowHeight - ROW_GAP) / 2, set),
    ),
    ...OPERATIONS.flatMap((operation) => panel(layout, comparisons, operation)),
    '</svg>\n',
  ].join('\n');
}

function layOut(comparisons: Comparison[], backends: string[]): Layout {
  const ratios = comparisons.flatMap((comparison) =>
    OPERATIONS.flatMap((operation) =>
      backends.map((backend) => speedUp(comparison, operation, backend, 'crate')),
    ),
  );
  const rowHeight = backends.length * BAR_HEIGHT + ROW_GAP;
  return {
    backends,
    rowHeight,
    rowsBottom: ROWS_TOP + comparisons.length * rowHeight,
    pixelsPerUnit: LONGEST_BAR / Math.max(1, ...ratios),
  };
}

function rowTop({ rowHeight }: Layout, row: number): number {
  return ROWS_TOP + row * rowHeight;
}

function legend(backends: string[]): string[] {
  const top = 64;
  return backends.flatMap((backend, series) => {
    const left = MARGIN + series * LEGEND_STEP;
    return [bar(left, top, BAR_HEIGHT, series), text(left + 18, top + BAR_HEIGHT / 2, backend)];
  });
}

function panel(layout: Layout, comparisons: Comparison[], operation: Operation): string[] {
  const left = MARGIN + LABELS_WIDTH + OPERATIONS.indexOf(operation) * PANEL_WIDTH;
  const bars = comparisons.flatMap((comparison, row) =>
    layout.backends.flatMap((backend, series) => {
      const ratio = speedUp(comparison, operation, backend, 'crate');
      const top = rowTop(layout, row) + series * BAR_HEIGHT;
      const length = Math.round(ratio * layout.pixelsPerUnit);
      return [
        bar(left, top, length, series),
        text(left + length + 4, top + BAR_HEIGHT / 2, `${ratio.toFixed(1)}×`, 'note'),
      ];
    }),
  );
  const crateX = Math.round(left + layout.pixelsPerUnit);
  return [
    text(left, ROWS_TOP - 18, operation, 'heading'),
    ...bars,
    `<path class="crate" d="M${crateX} ${ROWS_TOP - 5}V${layout.rowsBottom}"/>`,
    text(crateX - 6, layout.rowsBottom + 10, '1× (the crate)', 'note'),
  ];
}

function bar(x: number, y: number, length: number, series: number): string {
  const size = `width="${length}" height="${BAR_HEIGHT - 1}"`;
  return `<rect x="${x}" y="${y}" ${size} fill="${COLOURS[series]}"/>`;
}

function text(x: number, y: number, content: string, className?: string): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}"${className ? ` class="${className}"` : ''}>${escaped}</text>`;
}
