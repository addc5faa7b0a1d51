/** The client that service.ts starts. It answers each `Load` with the requests made a second. */

import { Agent, request } from 'node:http';

export interface Load {
  /** On loopback. */
  readonly port: number;
  readonly body: Uint8Array;
  /** Each has one request open at a time, which bounds the load. */
  readonly connections: number;
  readonly seconds: number;
}

const agent = new Agent({ keepAlive: true });

function post({ port, body }: Load): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, method: 'POST', agent }, (response) => {
      response.resume().on('end', () => resolve(response.statusCode));
    })
      .on('error', reject)
      .end(body);
  });
}

async function requestsPerSecond(load: Load): Promise<number> {
  const start = performance.now();
  let answered = 0;
  async function keepPosting(): Promise<void> {
    while (performance.now() - start < 1000 * load.seconds) {
      const status = await post(load);
      if (status !== 200) {
        throw new Error(`The service answered ${status}`);
      }
      answered++;
    }
  }
  await Promise.all(Array.from({ length: load.connections }, keepPosting));
  return (1000 * answered) / (performance.now() - start);
}

process.on('message', async (load: Load) => process.send?.(await requestsPerSecond(load)));
