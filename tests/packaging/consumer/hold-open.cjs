// Runs a script with a file held open: to the end, or with `briefly` until Windows has refused to
// replace it once. Windows refuses whichever process holds the file.
const fs = require('node:fs');

const [file, howLong] = process.argv.splice(2, 2);
const held = fs.openSync(file, 'r');
const { renameSync } = fs;
let refusals = 0;

fs.renameSync = (from, to) => {
  try {
    renameSync(from, to);
  } catch (error) {
    if (++refusals === 1 && howLong === 'briefly') {
      fs.closeSync(held);
    }
    throw error;
  }
};
process.on('exit', () => refusals === 0 && console.error('No rename was refused.'));

process.argv.splice(1, 1);
require(process.argv[1]);
