import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rewriteFile } from '../../ts/src/command/io/compare-and-swap.ts';
import { createFiles } from '../../ts/src/command/io/new-files.ts';

let folder: string;
let path: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  path = join(folder, 'second');
  writeFileSync(path, 'earlier');
});

afterEach(() => rmSync(folder, { recursive: true }));

const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));

test('a file that appears after the check is kept, and no half of a pair is left', async () => {
  const files = ['first', 'second'].map((name) => ({ path: join(folder, name), data: 'new' }));
  await expect(createFiles(files)).rejects.toThrow('second: file already exists');
  expect(contents()).toEqual(['earlier']);
});

describe('rewriting', () => {
  const CHANGED = expect.objectContaining({ code: 'ERR_INPUT_CHANGED' });
  const version = () => statSync(path, { bigint: true });

  test('replaces only the version that was read', async () => {
    const read = version();
    await rewriteFile(path, 'quicker', read);
    await expect(rewriteFile(path, 'slower', read)).rejects.toEqual(CHANGED);
    expect(contents()).toEqual(['quicker']);
  });

  test('does not replace a file where there was none', async () => {
    await expect(rewriteFile(path, 'new', undefined)).rejects.toEqual(CHANGED);
    expect(contents()).toEqual(['earlier']);
  });

  test('takes the draft from a rival that has passed its check, or was killed there', async () => {
    const read = version();
    const marker = join(folder, `.picnic-pq-${read.ino}-${read.ctimeNs}`);
    writeFileSync(marker, '');
    writeFileSync(`${marker}-draft`, 'theirs');
    await rewriteFile(path, 'ours', read);
    expect(contents()).toEqual(['ours']);
  });
});
