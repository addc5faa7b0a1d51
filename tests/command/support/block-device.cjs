/** Preloaded, it makes the file on standard input look as a block device does in Node. */

const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { Readable } = require('node:stream');

const { fstatSync } = fs;

fs.fstatSync = (descriptor, options) => {
  const stats = fstatSync(descriptor, options);
  const device = { size: options?.bigint ? 0n : 0, isFile: () => false, isBlockDevice: () => true };
  return descriptor === 0 ? Object.assign(stats, device) : stats;
};
syncBuiltinESMExports();

Object.defineProperty(process, 'stdin', { value: Readable.from([]) });
