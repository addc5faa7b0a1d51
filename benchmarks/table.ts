/** Results as a Markdown table that also lines up in a terminal, printable a row at a time. */

const LABEL_WIDTHS = [14, 9];
const TIME_WIDTH = 17;

/** The first contender is the one that the others are compared with. */
export function tableHead(contenderNames: string[]): string {
  const labelRules = LABEL_WIDTHS.map((width) => '-'.repeat(width));
  const timeRules = contenderNames.map(() => ':'.padStart(TIME_WIDTH, '-'));
  return `${line(['set', 'operation'], contenderNames)}\n${line(labelRules, timeRules)}`;
}

export function tableRow(set: string, operation: string, milliseconds: number[]): string {
  const [baseline, ...others] = milliseconds;
  const compared = others.map((time) => `${formatTime(time)} (${(baseline / time).toFixed(2)}x)`);
  return line([set, operation], [formatTime(baseline), ...compared]);
}

function formatTime(milliseconds: number): string {
  return `${milliseconds.toFixed(2)} ms`;
}

function line(labels: string[], times: string[]): string {
  const cells = [
    ...labels.map((label, column) => label.padEnd(LABEL_WIDTHS[column])),
    ...times.map((time) => time.padStart(TIME_WIDTH)),
  ];
  return `| ${cells.join(' | ')} |`;
}
