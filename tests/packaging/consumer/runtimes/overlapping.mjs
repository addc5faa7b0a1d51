// Calls that overlap, in a worker that is ended among them, and then in a process that is.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { subtle } from 'picnic-pq/webcrypto';

const name = 'picnic3-L1';
const message = new Uint8Array(32);
const { privateKey, publicKey } = await subtle.generateKey(name, false, ['sign', 'verify']);
const signMany = (length) => Array.from({ length }, () => subtle.sign(name, privateKey, message));

if (isMainThread) {
  for (let round = 0; round < 3; round++) {
    const worker = new Worker(new URL(import.meta.url));
    await once(worker, 'message');
    await worker.terminate();
  }
  const signatures = await Promise.all(signMany(20));
  const verdicts = await Promise.all(
    signatures.map((signature, at) =>
      subtle.verify(name, publicKey, signature, message.with(0, at % 2)),
    ),
  );
  console.log(verdicts.map(Number).join(''));
  signMany(20);
  process.exit(0);
} else {
  await signMany(20)[1];
  parentPort.postMessage('under way');
}
