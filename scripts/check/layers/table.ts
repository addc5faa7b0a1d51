/** The order of the layers, as the architecture page states it. */

/** A folder or a file in a table's first column. Rows count from the lowest layer. */
export interface Layer {
  readonly path: string;
  readonly row: number;
}

const SECTION = /(?:^|\n)## Layers\n(.*?)(?:\n## |$)/s;
/** The rows of a table, after the rule beneath its heading. */
const TABLE_BODY = /^\|[ :|-]*-[ :|-]*\n((?:\|.*\n?)+)/gm;

/** Reads the tables under "## Layers" as one list. */
export function readLayers(page: string): Layer[] {
  const section = SECTION.exec(page.replaceAll('\r\n', '\n'))?.[1] ?? '';
  const rows = [...section.matchAll(TABLE_BODY)].flatMap(([, body]) => body.trim().split('\n'));
  if (rows.length === 0) {
    throw new Error('The page has no table under "## Layers".');
  }
  const layers = rows.flatMap((text, row) => pathsIn(text).map((path) => ({ path, row })));
  const repeated = layers.find((layer) => layerOf(layer.path, layers) !== layer);
  if (repeated) {
    throw new Error(`${repeated.path} is listed twice.`);
  }
  return layers;
}

/** The layer with the longest path that holds the file. */
export function layerOf(file: string, layers: Layer[]): Layer | undefined {
  return layers
    .filter(({ path }) => file === path || file.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length)[0];
}

function pathsIn(row: string): string[] {
  const [, firstCell] = row.split('|');
  const paths = Array.from(firstCell.matchAll(/`([^`]+?)\/?`/g), ([, path]) => path);
  if (paths.length === 0) {
    throw new Error(`This row has no path in backticks in its first column: ${row}`);
  }
  return paths;
}
