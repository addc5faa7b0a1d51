for (const name of ['performance', 'structuredClone', 'Response', 'setImmediate']) {
  delete globalThis[name];
}
delete AbortSignal.prototype.throwIfAborted;
