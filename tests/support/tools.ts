/** Programs outside npm that some tests need. */

import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describeWith } from './prerequisites.ts';

/** The path of the first program on PATH with this name. */
export function findTool(name: string): string | undefined {
  const fileName = process.platform === 'win32' ? `${name}.exe` : name;
  const directories = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return directories.map((directory) => join(directory, fileName)).find(isProgram);
}

/** Like `describe`, but when the tool is missing it is skipped, or fails if `CI` is set. */
export function describeWithTool(toolName: string, title: string, body: () => void): void {
  const isPresent = findTool(toolName) !== undefined;
  describeWith({ name: `${toolName} on PATH`, isPresent }, title, body);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
