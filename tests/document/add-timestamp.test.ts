// Asking an authority for a stamp. Whatever it answers, the caller keeps the signature.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { addTimestamp, signDocument, verifyDocument, verifySigners } from 'picnic-pq/document';
import {
  appending,
  attribute,
  bytes,
  edited,
  fieldsOf,
  integer,
  pemOf,
  SIGNATURE,
  sequence,
  tlv,
  UTF8,
  valueAt,
} from '../formats/support/der.ts';
import { certify, certifyCa, classicalKey } from '../formats/support/holders.ts';
import { keysOf } from '../formats/support/parties.ts';
import {
  answering,
  certifyTsa,
  granting,
  imprintOf,
  readTsaRequest,
  signatureValueOf,
  signersOf,
  tokenBy,
  tokenOf,
  withTokens,
} from '../formats/support/timestamps.ts';
import { createAuthority } from '../support/authority.ts';
import { expectRejection, hex, utf8, withBitsFlipped } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';

const [BAD, UNAVAILABLE] = ['ERR_BAD_TIMESTAMP', 'ERR_TIMESTAMP_UNAVAILABLE'];
const document = utf8('Pay 10 to Alice');
const { secretKey, publicKey } = keysOf('Alice');
const root = certifyCa('Clock Root', classicalKey());
const clock = certifyTsa(classicalKey(), root);
const honest = answering(clock);
let signature: Uint8Array;

beforeAll(async () => {
  signature = await signDocument(document, { secretKey });
});

const stampOf = async (stamped, timestampTrust = [root.certificate]) =>
  (await verifyDocument(document, stamped, { publicKey, timestampTrust })).timestamp;

test("the request has the SHA-512 of the signature's value, a fresh nonce and certReq", async () => {
  const authority = jest.fn(honest);
  await addTimestamp(signature, authority);
  await addTimestamp(signature, authority);
  const [first, second] = authority.mock.calls.map(([request]) => readTsaRequest(request));
  const expected = imprintOf(signatureValueOf(signersOf(signature)[0]));
  expect(first.version).toEqual(integer(1));
  expect(valueAt(first.imprint, [0, 0])).toEqual(valueAt(expected, [0, 0]));
  expect(valueAt(first.imprint, [1])).toEqual(valueAt(expected, [1]));
  expect(first.others).toEqual([first.nonce, bytes('0101ff')]);
  expect(first.nonce.length).toBeGreaterThanOrEqual(2 + 8);
  expect(second.nonce).not.toEqual(first.nonce);
});

test('the token is attached as it came, and nothing else changes', async () => {
  const authority = jest.fn(honest);
  const stamped = await addTimestamp(pemOf('CMS', signature), authority);
  const [, token] = fieldsOf(await authority.mock.results[0].value);
  expect(hex(stamped)).toBe(hex(withTokens(signature, token)));
  expect(await stampOf(stamped)).toEqual({ time: expect.any(Date), authority: 'CN=Clock' });
});

test('other unsigned attributes are kept', async () => {
  const note = attribute('1.2.3', '0500');
  const noted = edited(signature, SIGNATURE.signer, appending(tlv(0xa1, note)));
  const stamped = await addTimestamp(noted, honest);
  expect(fieldsOf(valueAt(stamped, [...SIGNATURE.signer, 6]))).toContainEqual(note);
  expect(await stampOf(stamped)).toBeDefined();
});

test('each signer gets one stamp from an authority, however often that is asked', async () => {
  const others = [keysOf('Bob'), keysOf('Carol')];
  const first = await addTimestamp(signature, honest);
  let addTo = first;
  for (const other of others) {
    addTo = await signDocument(document, { secretKey: other.secretKey, addTo });
  }
  const authority = jest.fn(honest);
  const stamped = await addTimestamp(addTo, authority);
  expect(await addTimestamp(stamped, authority)).toEqual(stamped);
  expect(authority).toHaveBeenCalledTimes(6);
  expect(signersOf(stamped)).toContainEqual(signersOf(first)[0]);

  const results = await verifySigners(document, stamped, {
    publicKeys: [publicKey, ...others.map((other) => other.publicKey)],
    timestampTrust: [root.certificate],
  });
  expect(results.map(({ value }) => value.timestamp.authority)).toEqual(Array(3).fill('CN=Clock'));
});

test("another authority's stamp is added beside the first", async () => {
  const other = certifyTsa(classicalKey());
  const stamped = await addTimestamp(await addTimestamp(signature, answering(other)), honest);
  expect(await stampOf(stamped)).toBeDefined();
  expect(await stampOf(stamped, [other.certificate])).toBeDefined();
});

test('a stamp of another signature is none, until there is no room for more', async () => {
  const moved = tokenBy(clock, imprintOf(document));
  const withMoved = (count) => withTokens(signature, ...Array(count).fill(moved));
  expect(await stampOf(await addTimestamp(withMoved(3), honest))).toBeDefined();
  await expectRejection(() => addTimestamp(withMoved(4), honest), BAD, /no room/);
});

test('a stamp that was granted with modifications is taken', async () => {
  const authority = async (request) => granting(valueAt(await honest(request), [1]), 1);
  expect(await stampOf(await addTimestamp(signature, authority))).toBeDefined();
});

describe('a reply is refused', () => {
  const withoutPolicy = (request) => sequence(...fieldsOf(request).toSpliced(2, 1));
  const changing = (change) => async (request) => change(await honest(request), request);

  test.each([
    ['with another nonce', answering(clock, { lastFields: [integer(1)] })],
    ['without the nonce', answering(clock, { lastFields: [] })],
    [
      'for another imprint',
      async (request) => {
        const lastFields = [readTsaRequest(request).nonce];
        return granting(tokenBy(clock, imprintOf(document), { lastFields }));
      },
    ],
    ['without the certificate that was asked for', answering(clock, { certificates: [] })],
    ['that is not bound to its certificate', answering(clock, { bindings: [] })],
    ['from an authority without the usage', answering(certify('Clock', clock.key, root))],
    ['whose signature is wrong', changing((reply) => withBitsFlipped(reply, reply.length - 9))],
    ['that is granted, but has no token', async () => sequence(sequence(integer(0)))],
    ['that is not granted, but has one', changing((reply) => edited(reply, [0, 0], integer(3)))],
    ['that is cut short', changing((reply) => reply.subarray(0, -1))],
    ['that is our request', async (request) => request],
    ['that is empty', async () => new Uint8Array()],
    ['that is a web page', async () => utf8('<html>Log in</html>')],
    [
      'of more than 1 MiB',
      answering(clock, {
        certificates: [clock.certificate, sequence(tlv(4, new Uint8Array(2 ** 20)))],
      }),
    ],
  ])('%s', async (_, authority) => {
    const before = signature.slice();
    await expectRejection(() => addTimestamp(signature, authority), BAD);
    expect(signature).toEqual(before);
  });

  test('that is under another policy than the one asked for', () =>
    expectRejection(
      () =>
        addTimestamp(signature, async (request) => honest(withoutPolicy(request)), {
          policy: '1.9',
        }),
      BAD,
      /policy/,
    ));

  test('that was made for an earlier request', async () => {
    let reply: Promise<Uint8Array>;
    const replaying = (request) => (reply ??= honest(request));
    await addTimestamp(signature, replaying);
    await expectRejection(() => addTimestamp(signature, replaying), BAD, /request/);
  });

  test('with the cause that the authority names, in words that cannot steer a terminal', async () => {
    const words = sequence(tlv(UTF8, utf8('Out of credit\x1b[2J\n')));
    const refusing = async () => sequence(sequence(integer(2), words, '03020780'));
    const { code, message } = await addTimestamp(signature, refusing).catch((error) => error);
    expect([code, message]).toEqual([BAD, expect.stringContaining('badAlg')]);
    expect(message).not.toMatch(/\p{Cc}/u);
  });
});

test("an authority's own error passes through", async () => {
  const error = new Error('No credit');
  await expect(addTimestamp(signature, () => Promise.reject(error))).rejects.toBe(error);
});

test('a signal ends the wait, with its reason', async () => {
  const reason = new Error('Stopped');
  const controller = new AbortController();
  const { signal } = controller;
  const silent = jest.fn(() => {
    controller.abort(reason);
    return new Promise(() => {});
  });
  await expect(addTimestamp(signature, silent, { signal })).rejects.toBe(reason);
  await expect(addTimestamp(signature, silent, { signal })).rejects.toBe(reason);
  expect(silent).toHaveBeenCalledTimes(1);
});

test('wrong arguments are refused before the authority is asked', async () => {
  const authority = jest.fn(honest);
  await expectRejection(() => addTimestamp(root.certificate, authority), 'ERR_INVALID_FORMAT');
  const calls = [
    () => addTimestamp(signature),
    () => addTimestamp(signature, {}),
    () => addTimestamp(signature, authority, { timeout: 1 }),
    () => addTimestamp(signature, authority, { signal: true }),
    () => addTimestamp(signature, authority, { digest: 'sha1' }),
    () => addTimestamp(signature, authority, { policy: 'strict' }),
    () => addTimestamp(signature, authority, { headers: {} }),
    ...[{ a: 'b\r\nc: d' }, { Host: 'b' }, { 'a b': 'c' }, { a: 1 }, new Map()].map(
      (headers) => () => addTimestamp(signature, 'http://127.0.0.1:1/', { headers }),
    ),
  ];
  for (const call of calls) {
    await expectRejection(call, 'ERR_INVALID_ARGUMENT');
  }
  expect(authority).not.toHaveBeenCalled();
});

describe('over HTTP', () => {
  const handle = jest.fn();
  let server: Server;
  let url: string;

  beforeAll(async () => {
    server = createServer(handle).listen(0, '127.0.0.1');
    await once(server, 'listening');
    url = `http://127.0.0.1:${server.address().port}/stamp`;
  });

  afterEach(() => {
    jest.useRealTimers();
    handle.mockReset();
  });

  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });

  test('the request is posted as RFC 3161 says', async () => {
    handle.mockImplementation(async (request, response) =>
      response.end(await honest(await buffer(request))),
    );
    for (const authority of [url, new URL(url)]) {
      expect(await stampOf(await addTimestamp(signature, authority))).toBeDefined();
    }
    expect(handle.mock.calls[0][0]).toMatchObject({
      method: 'POST',
      url: '/stamp',
      headers: { 'content-type': 'application/timestamp-query' },
    });
  });

  test.each([404, 503, 307])('status %i is reported, and leads nowhere else', async (status) => {
    handle.mockImplementation((_, response) => response.writeHead(status, { location: url }).end());
    await expectRejection(() => addTimestamp(signature, url), BAD, new RegExp(`${status}`));
    expect(handle).toHaveBeenCalledTimes(1);
  });

  test('a reply without an end is dropped at the limit', async () => {
    handle.mockImplementation((_, response) => {
      const more = () => response.write(new Uint8Array(2 ** 17));
      response.on('drain', more);
      more();
    });
    await expectRejection(() => addTimestamp(signature, url), BAD, /1 MiB/);
    const [[, response]] = handle.mock.calls;
    await (response.closed || once(response, 'close'));
  });

  test.each([
    ['before the reply', (_, response) => response.destroy()],
    ['within it', (_, response) => response.write('0', () => response.destroy())],
  ])('a connection that breaks %s is reported', async (_, breaking) => {
    handle.mockImplementation(breaking);
    await expectRejection(() => addTimestamp(signature, url), UNAVAILABLE);
  });

  describe.each([
    ['never starts', (_, done) => done()],
    ['never ends', (response, done) => response.write('0', done)],
  ])('a reply that %s', (_, begin) => {
    const stalling = () =>
      new Promise((done) => handle.mockImplementation((_, response) => begin(response, done)));

    test('is given up after 30 seconds', async () => {
      jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
      const stalled = stalling();
      const settled = jest.fn();
      const stamping = addTimestamp(signature, url);
      stamping.catch(settled);
      await stalled;
      await jest.advanceTimersByTimeAsync(29_000);
      expect(settled).not.toHaveBeenCalled();
      await jest.advanceTimersByTimeAsync(1000);
      await expectRejection(() => stamping, UNAVAILABLE, /30 s/);
    });

    test('or at a signal', async () => {
      const reason = new Error('Stopped');
      const controller = new AbortController();
      stalling().then(() => controller.abort(reason));
      await expect(addTimestamp(signature, url, { signal: controller.signal })).rejects.toBe(
        reason,
      );
    });
  });

  test('a URL must be of HTTP, and its password is neither sent nor shown', async () => {
    for (const start of ['ftp://', '', 'http://alice:hunter2@']) {
      const error = await addTimestamp(signature, url.replace('http://', start)).catch((e) => e);
      expect(error.code).toBe('ERR_INVALID_ARGUMENT');
      expect(error.message).not.toContain('hunter2');
    }
    expect(handle).not.toHaveBeenCalled();
  });
});

describeWithTool('openssl', 'OpenSSL as the authority', () => {
  test.each(['RSA', 'ECDSA'])('stamps with %s', async (algorithm) => {
    const authority = createAuthority(algorithm);
    try {
      const stamped = await addTimestamp(signature, await authority.serve());
      const stamp = await stampOf(stamped, [authority.root]);
      expect(stamp.authority).toBe(authority.subject);
      expect(Math.abs(Date.now() - stamp.time)).toBeLessThan(600_000);
      await expectRejection(() => stampOf(stamped), BAD);

      const other = await signDocument(document, { secretKey });
      const moved = withTokens(other, tokenOf(signersOf(stamped)[0]));
      await expectRejection(() => stampOf(moved, [authority.root]), BAD, /another/);
    } finally {
      authority.close();
    }
  });
});
