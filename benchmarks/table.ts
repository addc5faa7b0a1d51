/** Results as a Markdown table that also lines up in a terminal, printable a row at a time. */

const LABEL_WIDTH = 14;
const FIGURE_WIDTH = 8;
/** Room for what `timesWithSpeedUps` gives. */
export const SPEED_UP_WIDTH = 17;

interface Widths {
  readonly label?: number;
  readonly figure?: number;
}

/** Prints the head of a table, and returns a function that prints a row. */
export function startTable(
  labelTitles: string[],
  figureTitles: string[],
  { label = LABEL_WIDTH, figure = FIGURE_WIDTH }: Widths = {},
): (labels: string[], figures: string[]) => void {
  const labelWidths = labelTitles.map((title) => Math.max(title.length, label));
  const figureWidths = figureTitles.map((title) => Math.max(title.length, figure));

  function printRow(labels: string[], figures: string[]): void {
    const cells = [
      ...labels.map((text, column) => text.padEnd(labelWidths[column])),
      ...figures.map((text, column) => text.padStart(figureWidths[column])),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }

  console.log();
  printRow(labelTitles, figureTitles);
  printRow(
    labelWidths.map((width) => '-'.repeat(width)),
    figureWidths.map((width) => ':'.padStart(width, '-')),
  );
  return printRow;
}

/** The first time is the one that the others are compared with. */
export function timesWithSpeedUps([baseline, ...others]: number[], format = formatTime): string[] {
  const compared = others.map((time) => `${format(time)} (${formatRatio(baseline / time)})`);
  return [format(baseline), ...compared];
}

export function formatTime(milliseconds: number): string {
  return `${milliseconds.toFixed(2)} ms`;
}

export function formatRatio(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}
