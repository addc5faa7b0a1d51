// Preloaded into the command. Before its INTERRUPT_AT-th write it is killed, or it waits while
// INTERRUPT_WITH runs in a shell. With WRITE_LOG, each write is also noted in that file.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');

const { INTERRUPT_AT, INTERRUPT_WITH, WRITE_LOG, NODE_OPTIONS, ...env } = process.env;
const WRITES = ['writeFileSync', 'fsync', 'renameSync', 'linkSync', 'rmSync', 'writeSync'];
const notes = [];
let isInside = false;

function interrupt() {
  if (INTERRUPT_WITH === undefined) {
    process.kill(process.pid, 'SIGKILL');
  }
  spawnSync('sh', ['-c', INTERRUPT_WITH], { env, stdio: 'ignore' });
}

for (const name of WRITES) {
  const write = fs[name];
  fs[name] = (...args) => {
    if (isInside) {
      return write(...args);
    }
    const isFolder = name === 'fsync' && fs.fstatSync(args[0]).isDirectory();
    if (notes.push(isFolder ? 'flush folder' : name) === Number(INTERRUPT_AT)) {
      interrupt();
    }
    isInside = true;
    try {
      return write(...args);
    } finally {
      isInside = false;
    }
  };
}

if (WRITE_LOG) {
  process.on('exit', () => fs.writeFileSync(WRITE_LOG, notes.join('\n')));
}
