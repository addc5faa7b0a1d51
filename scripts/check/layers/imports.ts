/**
 * What a file imports of ours, on any platform: every branch of an `#if`, every condition of a `#`
 * import, and types as well as values. dependency-cruiser 17 follows one condition only, and with
 * swc it parses no .tsx file and misses some `import()` types.
 */

import { posix } from 'node:path';
import type { TsExternalModuleReference, TsImportType } from '@swc/core';
import { type Expression, type ModuleDeclaration, parseSync } from '@swc/core';
import { C_FILE, isBuildProduct, type Project, type Target } from './project.ts';

type SyntaxNode = ModuleDeclaration | Expression | TsImportType | TsExternalModuleReference;

export interface Import {
  /** As it is written. */
  readonly specifier: string;
  /** What it can stand for: several files if the platform decides, and none if it is broken. */
  readonly files: string[];
}

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])(.+?)[">]/gm;
const INCLUDE_PATH = 'core/c';

export function importsOf(file: string, text: string, project: Project): Import[] {
  return (C_FILE.test(file) ? includesOfC : importsOfScript)(file, text, project);
}

function includesOfC(file: string, text: string, { sources }: Project): Import[] {
  return [...text.matchAll(INCLUDE)].flatMap(([, delimiter, specifier]) => {
    const isQuoted = delimiter === '"';
    const found = (isQuoted ? [posix.dirname(file), INCLUDE_PATH] : [INCLUDE_PATH])
      .map((folder) => posix.join(folder, specifier))
      .find((path) => sources.has(path));
    const isSystemHeader = !found && !isQuoted;
    return isSystemHeader ? [] : [{ specifier, files: found ? [found] : [] }];
  });
}

function importsOfScript(file: string, text: string, project: Project): Import[] {
  const tree = parseSync(text, { syntax: 'typescript', tsx: file.endsWith('.tsx') });
  return specifiersIn(tree).flatMap((specifier) => {
    const paths = pathsFor(specifier, file, project);
    if (paths === undefined || paths.some(isBuildProduct)) {
      return [];
    }
    const files = paths.map((path) => sourceAt(path, project));
    const isFound = files.every((each) => each !== undefined);
    return [{ specifier, files: isFound ? [...new Set(files)] : [] }];
  });
}

export function namesThePackage(specifier: string, { manifest }: Project): boolean {
  return specifier === manifest.name || specifier.startsWith(`${manifest.name}/`);
}

function specifiersIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) {
    return [];
  }
  const operand = moduleOperandOf(node as SyntaxNode);
  const own = operand?.type === 'StringLiteral' ? [operand.value] : [];
  return [...own, ...Object.values(node).flatMap(specifiersIn)];
}

function moduleOperandOf(node: SyntaxNode): Expression | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      return node.source;
    case 'TsImportType':
      return node.argument;
    case 'TsExternalModuleReference':
      return node.expression;
    case 'CallExpression': {
      const { callee } = node;
      const isRequire = callee.type === 'Identifier' && callee.value === 'require';
      return callee.type === 'Import' || isRequire ? node.arguments[0]?.expression : undefined;
    }
    default:
      return undefined;
  }
}

/** Undefined for what is not a script of ours: a dependency, a built-in module or an asset. */
function pathsFor(specifier: string, importer: string, project: Project): string[] | undefined {
  const { name, exports, imports } = project.manifest;
  if (/\.(wasm|json|css|svg)$/.test(specifier)) {
    return undefined;
  }
  if (specifier.startsWith('.')) {
    return [posix.join(posix.dirname(importer), specifier)];
  }
  if (specifier.startsWith('#')) {
    return lookUp(specifier, imports);
  }
  if (namesThePackage(specifier, project)) {
    return lookUp(`.${specifier.slice(name.length)}`, exports);
  }
  return undefined;
}

/** The entry of that name in `exports` or `imports`, or else every entry whose `*` fits it. */
function lookUp(name: string, entries: Record<string, Target> = {}): string[] {
  if (Object.hasOwn(entries, name)) {
    return sourcesBehind(entries[name]);
  }
  return Object.entries(entries).flatMap(([pattern, target]) => {
    const [prefix, suffix] = pattern.split('*');
    if (suffix === undefined || !name.startsWith(prefix) || !name.endsWith(suffix)) {
      return [];
    }
    const part = name.slice(prefix.length, name.length - suffix.length);
    return sourcesBehind(target).map((path) => path.replaceAll('*', part));
  });
}

function sourcesBehind(target: Target): string[] {
  return typeof target === 'string'
    ? [posix.normalize(target).replace(/^dist\/(esm|cjs)\//, 'ts/src/')]
    : Object.values(target ?? {}).flatMap(sourcesBehind);
}

/** A built file, or an import, may have another extension than its source. */
function sourceAt(path: string, { sources }: Project): string | undefined {
  const stem = path.replace(/(\.d)?\.[cm]?[jt]s$/, '');
  const candidates = ['.ts', '.mts', '.cts', '.d.ts'].map((extension) => stem + extension);
  return [path, ...candidates].find((file) => sources.has(file));
}
