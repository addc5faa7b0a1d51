/** Holds the sources against the order of the layers, as the architecture page states it. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Import, importsOf, namesThePackage } from './imports.ts';
import { isBuildProduct, type Project, readProject } from './project.ts';

export const PAGE = 'docs/internals/architecture.md';

/** A folder or a file in a table's first column. Rows count from the lowest layer. */
interface Layer {
  readonly path: string;
  readonly row: number;
}

const SECTION = /(?:^|\n)## Layers\n(.*?)(?:\n## |$)/s;
/** The rows of a table, after the rule beneath its heading. */
const TABLE_BODY = /^\|[ :|-]*-[ :|-]*\n((?:\|.*\n?)+)/gm;

/** One line for each way in which the project under `root` and its page disagree. */
export function findViolations(root: string): string[] {
  const layers = readLayers(readFileSync(join(root, PAGE), 'utf8'));
  const project = readProject(root);
  const used = new Set([...project.sources.keys()].map((file) => layerOf(file, layers)));
  const empty = layers.filter((layer) => !used.has(layer) && !isBuildProduct(layer.path));
  return [
    ...empty.map(({ path }) => `${path} is listed, but no source file belongs to it`),
    ...[...project.sources].flatMap(([file, text]) => violationsIn(file, text, project, layers)),
  ];
}

function violationsIn(file: string, text: string, project: Project, layers: Layer[]): string[] {
  const own = layerOf(file, layers);
  if (own === undefined) {
    return [`${file} belongs to no row`];
  }
  return importsOf(file, text, project).flatMap((imported) => {
    if (imported.files.length === 0) {
      return [`${file} imports ${imported.specifier}, which is not among the sources`];
    }
    if (isInDemo(file) && goesBehindThePackage(imported, project)) {
      return [
        `${file} imports ${imported.specifier}, but the demo may use only the package's name`,
      ];
    }
    return imported.files.flatMap((target) => {
      const objection = objectionTo(own, layerOf(target, layers));
      return objection ? [`${file} imports ${target}, but ${objection}`] : [];
    });
  });
}

function objectionTo(importer: Layer, imported: Layer | undefined): string | undefined {
  // A file without a row is reported once, and not again for each import of it.
  if (imported === undefined || imported === importer || imported.row < importer.row) {
    return undefined;
  }
  const relation = imported.row === importer.row ? 'shares a row with' : 'is above';
  return `${imported.path} ${relation} ${importer.path}`;
}

function isInDemo(file: string): boolean {
  return file.startsWith('demo/');
}

function goesBehindThePackage({ specifier, files }: Import, project: Project): boolean {
  return !namesThePackage(specifier, project) && !files.every(isInDemo);
}

/** Reads the tables under "## Layers" as one list. */
function readLayers(page: string): Layer[] {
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
function layerOf(file: string, layers: Layer[]): Layer | undefined {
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
