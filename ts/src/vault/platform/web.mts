export function createWorker(): Worker {
  // Bundlers look for exactly this expression.
  return new Worker(new URL('./picnic-vault-worker.js', import.meta.url), { type: 'module' });
}
