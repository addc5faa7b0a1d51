/** The vault's worker on this thread, over a store in memory. tests/package runs the real ones. */

import { openVault } from 'picnic-pq/vault';
import { createOperations } from '../../ts/src/vault/worker/operations.ts';
import { serve } from '../../ts/src/vault/worker/serve.ts';

function storeOver(records: Map<string, unknown>) {
  return {
    all: async () => structuredClone(records),
    get: async (name) => records.get(name),
    delete: async (name) => records.delete(name),
    async put(name, record, mayReplace) {
      const mayWrite = mayReplace(records.get(name));
      if (mayWrite) {
        records.set(name, record);
      }
      return mayWrite;
    },
  };
}

export async function openTestVault(records = new Map()) {
  const workers: EventTarget[] = [];
  const traffic = { requests: [], replies: [] };

  function createWorker() {
    const worker = new EventTarget();
    let isAlive = true;
    const port = {
      postMessage(data) {
        traffic.replies.push(data);
        setImmediate(() => isAlive && worker.dispatchEvent(new MessageEvent('message', { data })));
      },
    };
    serve(port, () => createOperations(storeOver(records)));
    workers.push(worker);
    return Object.assign(worker, {
      postMessage(data) {
        traffic.requests.push(data);
        port.onmessage({ data });
      },
      terminate() {
        isAlive = false;
      },
    });
  }
  return { vault: await openVault({ createWorker }), records, workers, traffic };
}
