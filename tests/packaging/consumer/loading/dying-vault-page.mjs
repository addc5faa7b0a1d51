import { openVault } from 'picnic-pq/vault';
import { show } from '../pool/show.mjs';

async function survive() {
  const scripts = ['/doomed.js', '/vault-worker.js'];
  const createWorker = () => new Worker(scripts.shift(), { type: 'module' });
  const vault = await openVault({ createWorker });
  const failure = await vault
    .createKey({ purpose: 'messages', passphrase: 'fatal' })
    .catch((error) => error);
  return { code: failure.code, keysAfterwards: await vault.list() };
}

show(survive());
