// Uses the example service as a client would, and reports the status of each request.
import { once } from 'node:events';
import { request } from 'node:http';
import { keygen, sign } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { context, createService, encodeBody } from './verify-service.mjs';

const { secretKey, publicKey } = keygen();
const message = Buffer.from('pay 10 to Alice');
const signature = sign(message, secretKey, { context });
const signedBody = encodeBody(signature, message);

const pool = createPool({ size: 1, maxQueue: 0 });
const server = createService(pool, publicKey).listen(0, '127.0.0.1');
await once(server, 'listening');

async function post(body) {
  const url = `http://127.0.0.1:${server.address().port}/`;
  return (await fetch(url, { method: 'POST', body, duplex: 'half' })).status;
}

/** A batch holds the pool's only place for as long as its source runs. */
async function postWhilePoolIsFull(body) {
  let status;
  async function* source() {
    status = await post(body);
    yield { signature, message, publicKey };
  }
  await pool.verifyBatch(source());
  return status;
}

/** Starts a large upload that never ends. Resolves with the server's end once that has seen it. */
async function stallUpload() {
  const { port } = server.address();
  const headers = { 'content-length': 2 ** 20 };
  const upload = request({ host: '127.0.0.1', port, method: 'POST', headers, agent: false });
  upload.on('error', () => {}).write('only this');
  const [received] = await once(server, 'request');
  return { upload, closed: new Promise((resolve) => received.on('close', resolve)) };
}

async function postBesideStalledUploads(count, body) {
  const stalled = [];
  while (stalled.length < count) {
    stalled.push(await stallUpload());
  }
  const status = await post(body);
  for (const { upload, closed } of stalled) {
    upload.destroy();
    await closed;
  }
  return status;
}

const statuses = {
  signed: await post(signedBody),
  altered: await post(encodeBody(signature, Buffer.from('pay 99 to Alice'))),
  withoutContext: await post(encodeBody(sign(message, secretKey), message)),
  cutShort: await post(signedBody.subarray(0, 100)),
  empty: await post(''),
  whileFull: await postWhilePoolIsFull(signedBody),
  besideSomeUploads: await postBesideStalledUploads(31, signedBody),
  besideTooManyUploads: await postBesideStalledUploads(32, signedBody),
  afterwards: await post(signedBody),
  ofUnknownLength: await post(new Blob([signedBody]).stream()),
  tooLarge: await post(Buffer.alloc(2 ** 20 + 1)),
};
console.log(JSON.stringify(statuses));
server.close();
server.closeAllConnections();
