// A server that verifies an upload must still be able to answer it.
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { keysOf } from '../formats/support/parties.ts';

const [alice, bob] = [keysOf('Alice'), keysOf('Bob')];
const upload = new Uint8Array(2 ** 20);
let signature: Uint8Array;

beforeAll(async () => {
  signature = await signDocument(upload, { secretKey: alice.secretKey });
});

const OPTIONS = {
  '/good': () => ({ publicKey: alice.publicKey }),
  '/wrong-signer': () => ({ publicKey: bob.publicKey }),
  '/bad-option': () => ({ publicKey: alice.publicKey, mistyped: true }),
  '/aborted': () => ({ publicKey: alice.publicKey, signal: AbortSignal.timeout(50) }),
};
const PATHS = [...Object.keys(OPTIONS), '/good'];
const STATUSES = [200, 401, 401, 401, 200];

const statusFor = (source, path: string) =>
  verifyDocument(source, signature, OPTIONS[path]()).then(
    () => 200,
    () => 401,
  );

/** A refusal must arrive while the upload is still on its way. Gives what the response event does. */
async function send(request, path: string) {
  const response = once(request, 'response');
  request.write(upload.subarray(0, 1000));
  if (path !== '/good') {
    await response;
  }
  request.end(upload.subarray(1000));
  return (await response)[0];
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('over node:http, on one connection', async () => {
  const sockets = new Set();
  const server = http.createServer(async (request, response) => {
    sockets.add(request.socket);
    response.writeHead(await statusFor(request, request.url)).end();
  });
  const origin = await listening(server);
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  try {
    const statuses = PATHS.map(async (path) => {
      const response = await send(http.request(origin + path, { method: 'POST', agent }), path);
      return response.resume().statusCode;
    });
    expect(await Promise.all(statuses)).toEqual(STATUSES);
    expect(sockets.size).toBe(1);
  } finally {
    agent.destroy();
    server.close();
  }
});

test.each([
  [
    'request',
    async (request, response) => response.writeHead(await statusFor(request, request.url)).end(),
  ],
  [
    'stream',
    async (stream, headers) =>
      stream.respond({ ':status': await statusFor(stream, headers[':path']) }, { endStream: true }),
  ],
])('over node:http2, with its %s', async (event, handler) => {
  const server = http2.createServer().on(event, handler);
  const session = http2.connect(await listening(server));
  try {
    const statuses = [];
    for (const path of PATHS) {
      const headers = await send(session.request({ ':method': 'POST', ':path': path }), path);
      statuses.push(headers[':status']);
    }
    expect(statuses).toEqual(STATUSES);
  } finally {
    session.destroy();
    server.close();
  }
});
