import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFiles, rewriteFile } from '../../ts/src/command/io/write.ts';

let folder: string;
let path: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  path = join(folder, 'second');
  writeFileSync(path, 'earlier');
});

afterEach(() => rmSync(folder, { recursive: true }));

const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));

test('a file that appears after the check is kept, and no half of a pair is left', () => {
  const files = ['first', 'second'].map((name) => ({ path: join(folder, name), data: 'new' }));
  expect(() => createFiles(files)).toThrow('second: file already exists');
  expect(contents()).toEqual(['earlier']);
});

describe('rewriting', () => {
  const CHANGED = expect.objectContaining({ code: 'ERR_INPUT_CHANGED' });
  const version = () => statSync(path, { bigint: true });

  test('replaces only the version that was read', () => {
    const read = version();
    rewriteFile(path, 'quicker', read);
    expect(() => rewriteFile(path, 'slower', read)).toThrow(CHANGED);
    expect(contents()).toEqual(['quicker']);
  });

  test('does not replace a file where there was none', () => {
    expect(() => rewriteFile(path, 'new', undefined)).toThrow(CHANGED);
    expect(contents()).toEqual(['earlier']);
  });

  test('takes the draft from a rival that has passed its check, or was killed there', () => {
    const read = version();
    const contest = join(folder, `.picnic-pq-${read.ino}-${read.ctimeNs}`);
    writeFileSync(contest, '');
    writeFileSync(`${contest}-draft`, 'theirs');
    rewriteFile(path, 'ours', read);
    expect(contents()).toEqual(['ours']);
  });
});
