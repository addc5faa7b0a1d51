import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, root } from '../packaging/support/project.ts';
import { type Site, viteSite } from '../packaging/support/sites.ts';

const PARTS = ['index.html', 'vite.config.ts', 'public', 'src', 'styles'];

/** A copy of the demo in the project that has the packed package. */
export function copyDemo(): string {
  const directory = mkdtempSync(inConsumer('demo-'));
  for (const part of PARTS) {
    cpSync(join(root, 'demo', part), join(directory, part), { recursive: true });
  }
  return directory;
}

export const buildDemo = (): Site => viteSite(copyDemo());
