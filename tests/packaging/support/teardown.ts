import { rmSync } from 'node:fs';
import { inWorkspace } from './project.ts';

export default function teardown(): void {
  rmSync(inWorkspace(), { recursive: true, force: true });
}
