declare module '#vault-worker' {
  export function createWorker(): Worker;
}
