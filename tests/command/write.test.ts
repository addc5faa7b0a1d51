import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFiles } from '../../ts/src/command/io/write.ts';

test('a file that appears after the check is kept, and no half of a pair is left', () => {
  const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  try {
    writeFileSync(join(folder, 'second'), 'earlier');
    const files = ['first', 'second'].map((name) => ({ path: join(folder, name), data: 'new' }));

    expect(() => createFiles(files)).toThrow('second: file already exists');
    expect(readdirSync(folder)).toEqual(['second']);
    expect(readFileSync(join(folder, 'second'), 'utf8')).toBe('earlier');
  } finally {
    rmSync(folder, { recursive: true });
  }
});
