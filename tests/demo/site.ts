import { cpSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, root } from '../packaging/support/project.ts';
import { type Site, viteSite } from '../packaging/support/sites.ts';

const PARTS = ['index.html', 'icon.svg', 'vite.config.ts', 'offline', 'src', 'styles'];
/** What the app needs beside the package and its dependencies. */
const LIBRARIES = ['@exodus', '@preact', 'fflate', 'jose', 'preact', 'vite'];

/** A copy of the demo in the project that has the packed package. */
export function copyDemo(): string {
  const directory = mkdtempSync(inConsumer('demo-'));
  for (const part of PARTS) {
    cpSync(join(root, 'demo', part), join(directory, part), { recursive: true });
  }
  mkdirSync(join(directory, 'node_modules'));
  for (const name of LIBRARIES) {
    symlinkSync(join(root, 'node_modules', name), join(directory, 'node_modules', name));
  }
  return directory;
}

export const buildDemo = (): Site => viteSite(copyDemo());
