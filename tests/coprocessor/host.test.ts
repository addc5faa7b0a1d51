/** `picnic-pq/coprocessor` against a stand-in in software, which can misbehave as no netlist does. */

import { keygen, sign, verify } from 'picnic-pq';
import { connect } from 'picnic-pq/coprocessor';
import { concat, flipBit } from '../model/bytes.ts';
import { expectError, expectRejection, sampleBytes } from '../support/helpers.ts';

const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: sampleBytes('key', 32) });
const message = sampleBytes('message', 20);
const signature = sign(message, secretKey);

const status = (reason = 0, abilities = 3) =>
  concat(Uint8Array.of(reason ? 0xf0 : 0xe0, reason, 1, abilities, 0, 100), new Uint8Array(10));

function withData(type: number, bytes: Uint8Array): Uint8Array {
  const header = concat(
    Uint8Array.of((type << 4) | 7, 0, bytes.length >> 8, bytes.length),
    new Uint8Array(12),
  );
  return concat(header, bytes, new Uint8Array(-bytes.length & 15), status());
}

const signed = (bytes: Uint8Array) => withData(2, bytes);

/** The answers to a load: of the key before it, of the load, and of the key after it. */
const LOADING = [status(3), status(), withData(5, publicKey)];

/** With the request's tag in its last word. */
function answering(request: Uint8Array, answer: Uint8Array): Uint8Array {
  return concat(answer.subarray(0, -8), request.subarray(8, 12), answer.subarray(-4));
}

/** Answers each request with the next of `answers`, in chunks of seven bytes, or else with success. */
function standIn(answers: (Uint8Array | ((pdo) => void))[] = []) {
  const seen = { opcodes: [], secrets: [], closed: [] };
  let pdo: ReadableStreamDefaultController;
  function write(request: Uint8Array): void {
    if (request[0] === 0) {
      return;
    }
    seen.opcodes.push(request[0] >> 4);
    const answer = answers.shift() ?? status();
    if (typeof answer === 'function') {
      answer(pdo);
      return;
    }
    const tagged = answering(request, answer);
    for (let at = 0; at < tagged.length; at += 7) {
      pdo.enqueue(tagged.subarray(at, at + 7));
    }
  }
  const ports = {
    pdi: new WritableStream({ write, close: () => void seen.closed.push('pdi') }),
    sdi: new WritableStream({
      write: (chunk) => void seen.secrets.push({ chunk, sent: chunk.slice() }),
      close: () => void seen.closed.push('sdi'),
    }),
    pdo: new ReadableStream({
      start(controller) {
        pdo = controller;
      },
      cancel: () => void seen.closed.push('pdo'),
    }),
  };
  return { ports, seen };
}

afterEach(() => jest.useRealTimers());

test('it sends its own copy of a key, and fresh entropy, and wipes both', async () => {
  const { ports, seen } = standIn([status(), ...LOADING, signed(signature), signed(signature)]);
  const key = secretKey.slice();
  const loading = connect(ports).load(key);
  key.fill(0);
  const signer = await loading;
  expect(signer.publicKey).toEqual(publicKey);
  for (const made of await Promise.all([signer.sign(message), signer.sign(message)])) {
    expect(verify(made, message, publicKey)).toBe(true);
  }

  const [sentKey, ...entropy] = seen.secrets.map(({ sent }) => sent);
  expect(sentKey.subarray(8, 57)).toEqual(secretKey);
  expect(entropy[0]).not.toEqual(entropy[1]);
  expect(seen.secrets.flatMap(({ chunk }) => [...chunk]).filter(Boolean)).toEqual([]);
});

test('it withholds a signature that is not valid, and then only erases', async () => {
  const { ports, seen } = standIn([status(), ...LOADING, signed(flipBit(signature, 9000))]);
  const device = connect(ports);
  const signer = await device.load(secretKey);
  await expectRejection(() => signer.sign(message), 'ERR_DEVICE_FAILED', /withheld/);
  await expectRejection(() => signer.sign(message), 'ERR_DEVICE_FAILED');
  await expectRejection(() => device.verify(signature, message, publicKey), 'ERR_DEVICE_FAILED');
  await device.close();
  expect(seen.opcodes).toEqual([1, 8, 4, 8, 6, 1, 5]);
});

test("it skips what an earlier host left, and takes no other request's answer for a verdict", async () => {
  const leftover = concat(signed(signature).subarray(160), status(6));
  const device = connect(
    standIn([concat(leftover, status()), status(), concat(status(), status(6))]).ports,
  );
  const check = () => device.verify(signature, message, publicKey);
  expect(await check()).toBe(true);
  await expectRejection(check, 'ERR_DEVICE_FAILED', /not made/);
});

test.each([
  ['another key', keygen('picnic-L1-FS').publicKey, /another key/],
  ['no proper key', message, /malformed/],
])('it refuses a device that shows %s after a load, and erases it', async (_, shown, why) => {
  const { ports, seen } = standIn([status(), ...LOADING.with(2, withData(5, shown))]);
  const device = connect(ports);
  await expectRejection(() => device.load(secretKey), 'ERR_DEVICE_FAILED', why);
  await device.close();
  expect(seen.opcodes.at(-1)).toBe(5);
});

test('it gives fresh entropy for a generated key, wipes it, and leaves the key on closing', async () => {
  const { ports, seen } = standIn([status(0, 7), ...LOADING, ...LOADING]);
  const device = connect(ports);
  await device.generateKey();
  expect((await device.generateKey()).publicKey).toEqual(publicKey);
  await device.close();
  expect(seen.opcodes).toEqual([1, 8, 7, 8, 8, 7, 8]);
  expect(seen.secrets[0].sent.subarray(8)).not.toEqual(seen.secrets[1].sent.subarray(8));
  expect(seen.secrets.flatMap(({ chunk }) => [...chunk]).filter(Boolean)).toEqual([]);
});

test('a signer ends with its key', async () => {
  const { ports, seen } = standIn([status(), ...LOADING, ...LOADING, status(3)]);
  const device = connect(ports);
  const replaced = await device.load(secretKey);
  const signer = await device.load(secretKey);
  await expectRejection(() => replaced.sign(message), 'ERR_KEY_NOT_FOUND');
  // The device was reset.
  await expectRejection(() => signer.sign(message), 'ERR_KEY_NOT_FOUND');
  await device.erase();
  await expectRejection(() => signer.sign(message), 'ERR_KEY_NOT_FOUND');
  expect(seen.opcodes).toEqual([1, 8, 4, 8, 8, 4, 8, 6, 5]);
});

test('closing waits for earlier calls, erases the key and closes each stream', async () => {
  const { ports, seen } = standIn([status(), ...LOADING]);
  const device = connect(ports);
  const [signer] = await Promise.all([device.load(secretKey), device.close(), device.close()]);
  expect([seen.opcodes, seen.closed.sort()]).toEqual([
    [1, 8, 4, 8, 1, 5],
    ['pdi', 'pdo', 'sdi'],
  ]);
  await expectRejection(() => signer.sign(message), 'ERR_DEVICE_CLOSED');
  await expectRejection(() => device.erase(), 'ERR_DEVICE_CLOSED');
});

test('only "invalid signature" is a verdict of false', async () => {
  const device = connect(standIn([status(), status(), status(6), status(1)]).ports);
  const check = () => device.verify(signature, message, publicKey);
  expect([await check(), await check()]).toEqual([true, false]);
  await expectRejection(check, 'ERR_DEVICE_FAILED', /malformed packet/);
});

test.each([
  ['ends', (pdo) => pdo.close(), /pdo has ended/],
  ['fails', (pdo) => pdo.error(new Error('Unplugged.')), /Unplugged/],
  ['gives text', (pdo) => pdo.enqueue('ok'), /A chunk of pdo/],
  ['gives zeros', new Uint8Array(16), /not in the protocol/],
  ['answers nobody', concat(...Array(20).fill(status())), /not made/],
  ['gives success with a reason', status(6).with(0, 0xe0), /not in the protocol/],
  [
    'gives no end of segments',
    concat(...Array(5).fill(signed(signature).subarray(0, -16))),
    /not in/,
  ],
])(
  'after a device %s, every call fails, and closing says that the key remains',
  async (_, answer, why) => {
    const { ports, seen } = standIn([status(), ...LOADING, answer]);
    const device = connect(ports);
    await device.load(secretKey);
    await expectRejection(
      () => device.verify(signature, message, publicKey),
      'ERR_DEVICE_FAILED',
      why,
    );
    await expectRejection(() => device.erase(), 'ERR_DEVICE_FAILED', why);
    await expectRejection(() => device.close(), 'ERR_DEVICE_FAILED');
    expect(seen.opcodes).toHaveLength(5);
  },
);

test('a device that is silent fails after a minute', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
  const device = connect(standIn([() => {}]).ports);
  const failing = expectRejection(() => device.erase(), 'ERR_DEVICE_FAILED', /no answer/);
  await jest.advanceTimersByTimeAsync(60_000);
  await failing;
  await device.close();
});

test('closing gives up on a stream that never closes', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
  const pdi = new WritableStream({ close: () => new Promise(() => {}) });
  const closing = connect({ ...standIn().ports, pdi }).close();
  await jest.advanceTimersByTimeAsync(60_000);
  await expect(closing).resolves.toBeUndefined();
});

test('it refuses what the device cannot do, without sending it', async () => {
  const other = keygen('picnic-L1-UR');
  const { ports, seen } = standIn([status(), ...LOADING]);
  const device = connect(ports);
  const long = new Uint8Array(101);
  await expectRejection(
    () => device.load(other.secretKey),
    'ERR_UNSUPPORTED_ALGORITHM',
    /L1-UR.*L1-FS/,
  );
  await expectRejection(
    () => device.verify(signature, message, other.publicKey),
    'ERR_UNSUPPORTED_ALGORITHM',
  );
  await expectRejection(() => device.load(flipBit(secretKey, 8)), 'ERR_INVALID_KEY');
  await expectRejection(
    () => device.verify(signature, publicKey, message),
    'ERR_INVALID_KEY',
    /swapped/,
  );
  await expectRejection(
    () => device.verify(signature, long, publicKey),
    'ERR_INVALID_ARGUMENT',
    /takes 100/,
  );
  await expectRejection(() => device.generateKey(), 'ERR_UNSUPPORTED_ALGORITHM', /generator/);
  await expectRejection(() => device.generateKey('picnic-L5-FS'), 'ERR_INVALID_ARGUMENT');
  expect([seen.opcodes, seen.secrets]).toEqual([[1], []]);
  const signer = await device.load(secretKey);
  await expectRejection(() => signer.sign(long), 'ERR_INVALID_ARGUMENT', /takes 100/);

  const verifier = connect(standIn([status(0, 2)]).ports);
  await expectRejection(
    () => verifier.load(secretKey),
    'ERR_UNSUPPORTED_ALGORITHM',
    /only to verify/,
  );
  const onlySigns = connect(standIn([status(0, 1)]).ports);
  await expectRejection(
    () => onlySigns.verify(signature, message, publicKey),
    'ERR_UNSUPPORTED_ALGORITHM',
  );
  const withoutSdi = connect({ ...standIn().ports, sdi: undefined });
  await expectRejection(() => withoutSdi.load(secretKey), 'ERR_INVALID_ARGUMENT', /sdi/);
});

test('connect refuses wrong ports, and locks none of them', () => {
  const { ports } = standIn();
  for (const wrong of [{ pdo: undefined }, { pdo: ports.pdi }, { sdi: ports.pdi }, { sdo: 1 }]) {
    expectError(() => connect({ ...ports, ...wrong }), 'ERR_INVALID_ARGUMENT');
  }
  connect(ports);
  expectError(() => connect(ports), 'ERR_INVALID_ARGUMENT', /locked/);
});
