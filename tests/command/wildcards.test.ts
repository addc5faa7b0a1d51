/** tests/packaging/platforms has these through the command, under Wine. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expandPattern } from '../../ts/src/command/arguments/wildcards.ts';

const FILES = ['a.pdf', 'B.PDF', '[1] (x).pdf', 'apdf', 'x/1.txt', 'y/1.txt', 'y/22.txt'];
const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
const inFolder = (name: string) => join(folder, name);

beforeAll(() => {
  for (const path of FILES.map(inFolder)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['*.pdf', ['B.PDF', '[1] (x).pdf', 'a.pdf']],
  ['?.pdf', ['B.PDF', 'a.pdf']],
  ['[1] (*).pdf', ['[1] (x).pdf']],
  ['*/1.txt', ['x/1.txt', 'y/1.txt']],
  ['y/**', ['y/1.txt', 'y/22.txt']],
  ['*.*', ['B.PDF', '[1] (x).pdf', 'a.pdf', 'apdf', 'x', 'y']],
  ['*.doc', ['*.doc']],
  ['missing/*', ['missing/*']],
  ['[aB].pdf', ['[aB].pdf']],
])('%s is %j', (pattern, names) => {
  expect(expandPattern(inFolder(pattern))).toEqual(names.map(inFolder));
});
