// For loaders that take no ES module, such as Jest. Bundlers get web.mts.
export function createWorker(): Worker {
  throw new Error('This runtime has no Web Worker, or cannot say where its script lies.');
}
