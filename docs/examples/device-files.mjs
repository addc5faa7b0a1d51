// The coprocessor's ports over device files, for `connect`. See docs/research/coprocessor.md.
import { constants, open, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

// More than the longest answer, since a DMA driver gives a packet in one read.
const READ_BYTES = 2 ** 18;

/** A wrong path must not send the key to a disk, or to another port. */
async function checkPaths(paths) {
  const seen = new Set();
  for (const path of paths) {
    const file = await stat(path);
    if (!file.isFIFO() && !file.isCharacterDevice()) {
      throw new Error(`${path} is neither a device nor a FIFO.`);
    }
    if (seen.has(`${file.dev} ${file.ino}`)) {
      throw new Error(`${path} is given for two ports.`);
    }
    seen.add(`${file.dev} ${file.ino}`);
  }
}

/** A call that blocked could not be cancelled, and would take the next connection's answer. */
async function whenReady(transfer, signal) {
  for (;;) {
    try {
      return await transfer();
    } catch (error) {
      if (error.code !== 'EAGAIN') {
        throw error;
      }
      await sleep(1, undefined, { signal });
    }
  }
}

async function openToWrite(path) {
  const file = await open(path, constants.O_WRONLY | constants.O_NONBLOCK);
  async function write(packet, { signal }) {
    for (let at = 0; at < packet.length; ) {
      at += (await whenReady(() => file.write(packet, at), signal)).bytesWritten;
    }
  }
  const close = () => file.close();
  return new WritableStream({ write, close, abort: close });
}

/** It reads only when an answer is due. */
async function openToRead(path) {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const cancelled = new AbortController();
  async function pull(stream) {
    const buffer = new Uint8Array(READ_BYTES);
    const { bytesRead } = await whenReady(() => file.read({ buffer }), cancelled.signal);
    if (bytesRead === 0) {
      await file.close();
      stream.close();
    } else {
      stream.enqueue(buffer.subarray(0, bytesRead));
    }
  }
  function cancel() {
    cancelled.abort();
    return file.close();
  }
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}

export async function openPorts({ pdi, sdi, pdo }) {
  await checkPaths(sdi ? [pdi, sdi, pdo] : [pdi, pdo]);
  return {
    pdi: await openToWrite(pdi),
    sdi: sdi && (await openToWrite(sdi)),
    pdo: await openToRead(pdo),
  };
}
