import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findInput, readUpTo } from '../../ts/src/command/io/input.ts';

const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
const path = join(folder, 'document');

afterAll(() => rmSync(folder, { recursive: true }));

describe.each([10, 2 ** 20])('a file of %i bytes', (size) => {
  test.each([
    ['is cut short', () => truncateSync(path, 5)],
    ['grows', () => appendFileSync(path, 'more')],
    ['is rewritten', () => writeFileSync(path, Buffer.alloc(size, 'new'), { flag: 'r+' })],
  ])('that %s while it is read is refused', async (_, change) => {
    writeFileSync(path, Buffer.alloc(size, 'old'));
    // Or the change could fall into the same tick of the file system's clock.
    utimesSync(path, 0, 0);
    const chunks = findInput(path).chunks[Symbol.asyncIterator]();
    await chunks.next();
    change();
    await expect(chunks.next()).rejects.toMatchObject({ code: 'ERR_INPUT_CHANGED', status: 2 });
  });
});

for (const special of ['/proc/version', '/sys/devices/system/cpu/possible']) {
  (existsSync(special) ? test : test.skip)(`${special} is read, despite its size`, async () => {
    const bytes = await readUpTo(findInput(special), 2 ** 20);
    expect(Buffer.from(bytes ?? []).toString()).toBe(readFileSync(special, 'utf8'));
  });
}
