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
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { findDocument } from '../../ts/src/command/files/documents.ts';
import { findInput, readUpTo } from '../../ts/src/command/io/input.ts';
import { keysOf } from '../formats/support/parties.ts';
import { sampleBytes } from '../support/helpers.ts';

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

describe('a file that other threads read in ranges', () => {
  const { secretKey, publicKey } = keysOf('Leaf');
  const large = Buffer.alloc(2 ** 26 + 2 ** 20, sampleBytes('no multiple of a leaf', 100_003));

  test.each([2 ** 22, 2 ** 22 + 8191, 2 ** 26 + 2 ** 18, large.length - 1])(
    'has the digests of its %i bytes',
    async (size) => {
      const bytes = large.subarray(0, size);
      writeFileSync(path, bytes);
      const addTo = await signDocument(findDocument(path).source, { secretKey, digest: 'kt256' });
      await verifyDocument(bytes, addTo, { publicKey });

      // With two digests it is read here.
      const other = keysOf('Other');
      const signing = { secretKey: other.secretKey, digest: 'sha512', addTo };
      const both = await signDocument(findDocument(path).source, signing);
      await verifyDocument(bytes, both, { publicKey: other.publicKey });
    },
  );

  test.each([
    ['is cut short', () => truncateSync(path, 2 ** 20)],
    ['is rewritten', () => writeFileSync(path, 'new', { flag: 'r+' })],
  ])('and that %s meanwhile is refused', async (_, change) => {
    writeFileSync(path, large.subarray(0, 2 ** 23));
    utimesSync(path, 0, 0);
    async function* changing() {
      for await (const chunk of findDocument(path).source) {
        if (chunk.range) {
          change();
        }
        yield chunk;
      }
    }
    await expect(signDocument(changing(), { secretKey, digest: 'kt256' })).rejects.toMatchObject({
      code: 'ERR_INPUT_CHANGED',
    });
  });
});
