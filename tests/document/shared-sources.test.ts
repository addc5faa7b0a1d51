/** A document is read by one call, whole and unchanged, or the call is refused. */

import { once } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { keysOf } from '../formats/support/parties.ts';
import { expectRejection, sampleBytes } from '../support/helpers.ts';

const { secretKey, publicKey } = keysOf('sources');
const document = sampleBytes('document', 3000);
const chunks = [0, 1000, 2000].map((start) => document.subarray(start, start + 1000));

const sign = (source, options = {}) => signDocument(source, { secretKey, ...options });
const expectRefusal = (outcome: Promise<unknown>, message?: RegExp) =>
  expectRejection(() => outcome, 'ERR_INVALID_ARGUMENT', message);

async function expectSignatureOf(bytes: Uint8Array, signing: Promise<Uint8Array>) {
  expect(await verifyDocument(bytes, await signing, { publicKey })).toMatchObject({ publicKey });
}

async function* generate() {
  yield* chunks;
}

function wrap(oneShot: AsyncIterable<Uint8Array>) {
  return {
    async *[Symbol.asyncIterator]() {
      yield* oneShot;
    },
  };
}

describe('of two calls at once, the first gets the whole document and the second is refused', () => {
  test('for a file', async () => {
    const stream = createReadStream(__filename, { highWaterMark: 500 });
    const first = sign(stream);
    await expectRefusal(sign(stream), /another reader/);
    await expectSignatureOf(readFileSync(__filename), first);
  });

  test.each([
    ['a Node stream', () => Readable.from(chunks)],
    ['a web stream', () => new Blob(chunks).stream()],
    ['a generator', generate],
    ['a frozen generator', () => Object.freeze(generate())],
    ['an iterable around a generator', () => wrap(generate())],
    ['an iterable around a Node stream', () => wrap(Readable.from(chunks))],
    ['an iterable around a web stream', () => wrap(new Blob(chunks).stream())],
  ])('for %s', async (_, open) => {
    const source = open();
    await Promise.all([expectSignatureOf(document, sign(source)), expectRefusal(sign(source))]);
    await expectRefusal(sign(source));
  });

  test('for two iterators of one Node stream', async () => {
    const stream = Readable.from(chunks);
    const first = sign(stream.iterator());
    await expectRefusal(sign(stream.iterator()));
    await expectSignatureOf(document, first);
  });

  test('through two copies of the package', async () => {
    jest.resetModules();
    const copy = require('picnic-pq/document');
    const source = generate();
    const first = sign(source);
    await expectRefusal(copy.signDocument(source, { secretKey }));
    await expectSignatureOf(document, first);
  });
});

test('an iterable that starts afresh serves any number of calls', async () => {
  const source = { [Symbol.asyncIterator]: generate };
  await expectRejection(() => verifyDocument(source, '', { publicKey }), 'ERR_INVALID_FORMAT');
  await Promise.all([1, 2, 3].map(() => expectSignatureOf(document, sign(source))));
});

test.each([
  ['is flowing', (stream) => stream.resume()],
  ['is piped', (stream) => stream.pipe(new PassThrough())],
  ['has a data listener', (stream) => stream.pause().on('data', () => {})],
  ['has a readable listener', (stream) => stream.on('readable', () => {})],
  ['was read in part', (stream) => stream.read(1)],
])('a Node stream that %s is refused, and left open', async (_, use) => {
  const stream = new PassThrough();
  stream.write(Buffer.from(document));
  use(stream);
  await expectRefusal(sign(stream), /another reader/);
  expect(stream.destroyed).toBe(false);
});

test('so is one that has ended or was destroyed, though it gave nothing', async () => {
  const ended = new PassThrough({ autoDestroy: false }).end().resume();
  await once(ended, 'end');
  await expectRefusal(sign(ended.pause()), /is closed/);
  await expectRefusal(sign(new PassThrough().destroy()), /is closed/);
});

test('a Node stream with an encoding is refused, and closed', async () => {
  const stream = createReadStream(__filename, 'utf8');
  await expectRefusal(sign(stream), /without an encoding/);
  expect(stream.destroyed).toBe(true);
});

test('a Node stream that is paused, empty or failed is none of these', async () => {
  await expectSignatureOf(document, sign(Readable.from(chunks).pause()));
  await expectSignatureOf(new Uint8Array(), sign(new PassThrough().end()));
  const failed = createReadStream(`${__filename}.missing`);
  await once(failed, 'error');
  await expect(sign(failed)).rejects.toMatchObject({ code: 'ENOENT' });
});

test.each([
  ['read()', (stream) => stream.read()],
  ['a data listener', (stream) => stream.on('data', () => {})],
  ['a pipe', (stream) => stream.pipe(new PassThrough())],
  ['an iterator', (stream) => stream[Symbol.asyncIterator]().next()],
])('a Node stream that %s takes from midway is refused', async (_, intrude) => {
  const stream = new PassThrough();
  const signing = sign(stream);
  stream.write(Buffer.from(chunks[0]));
  await new Promise(setImmediate);
  stream.end(Buffer.from(chunks[1]));
  intrude(stream);
  await expectRefusal(signing, /another reader/);
});

test.each([
  [document.length, document.length - 1],
  [document.length, document.length + 1],
  [0, 1],
  [2 ** 21, 2 ** 21 + 1],
  [2 ** 21 + 1, 2 ** 21],
])('a Blob of %i bytes whose stream gives %i is refused', async (size, length) => {
  const blob = new Blob([new Uint8Array(size)]);
  blob.stream = () => new Blob([new Uint8Array(length)]).stream();
  await expectRefusal(sign(blob), /not as long/);
});

test('a Blob that can only be sliced is read, or refused for the true reason', async () => {
  const bytes = sampleBytes('sliced', 2 ** 20 + 1);
  const blob = new Blob([bytes]);
  await expectSignatureOf(bytes, sign({ size: blob.size, slice: blob.slice.bind(blob) }));
  await expectRefusal(sign({ size: 1, slice: () => ({}) }), /no FileReader/);
});

describe.each([
  ['detached', (buffer) => structuredClone(buffer, { transfer: [buffer] })],
  ['shrunk', (buffer) => buffer.resize(buffer.byteLength - 1)],
  ['grown', (buffer) => buffer.resize(buffer.byteLength + 1)],
])('bytes that are %s are refused', (_, change) => {
  const resizable = (length: number) => new ArrayBuffer(length, { maxByteLength: length + 1 });

  test('just after the call', async () => {
    const buffer = resizable(100);
    const signing = sign(new Uint8Array(buffer));
    change(buffer);
    await expectRefusal(signing);
  });

  test.each([
    ['as the document', (bytes) => bytes],
    ['as a chunk', (bytes) => Readable.from([bytes])],
  ])('midway, %s', async (_, toSource) => {
    const buffer = resizable(2 ** 24 + 1);
    const onProgress = jest.fn().mockImplementationOnce(() => change(buffer));
    await expectRefusal(sign(toSource(new Uint8Array(buffer)), { onProgress }));
  });
});

test.each([null, 1, {}, { next: () => null }, { next: async () => 1 }])(
  'the iterator %j is refused',
  (iterator) => expectRefusal(sign({ [Symbol.asyncIterator]: () => iterator }), /next\(\)/),
);

test("an async onProgress's rejection rejects the call", async () => {
  const onProgress = () => new Promise((_, reject) => setImmediate(reject, 'no more'));
  await expect(sign(document, { onProgress })).rejects.toBe('no more');
});

test('an abort during the last onProgress counts, even if its event is stopped', async () => {
  const signature = await sign(document);
  const controller = new AbortController();
  const { signal } = controller;
  signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  const onProgress = () => Promise.resolve().then(() => controller.abort('late'));
  const verifying = verifyDocument(document, signature, { publicKey, signal, onProgress });
  await expect(verifying).rejects.toBe('late');
});

test('a signal needs no throwIfAborted and no reason', async () => {
  const signal = Object.assign(new EventTarget(), { aborted: false });
  await expectSignatureOf(document, sign(document, { signal }));
  signal.aborted = true;
  await expect(sign(document, { signal })).rejects.toMatchObject({ name: 'AbortError' });
});
