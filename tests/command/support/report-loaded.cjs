/** Preloaded, it writes to loaded.json which files, built-in modules and addons the process loads. */

const { writeFileSync } = require('node:fs');
const { basename } = require('node:path');

const loadedByNode = new Set(process.moduleLoadList);
const addons = [];

const { dlopen } = process;
process.dlopen = (module, path) => {
  addons.push(path);
  dlopen(module, path);
};

process.on('exit', () => {
  const files = Object.keys(require.cache)
    .filter((path) => path !== __filename)
    .map((path) => basename(path));
  const builtIns = process.moduleLoadList.filter((name) => !loadedByNode.has(name));
  writeFileSync('loaded.json', JSON.stringify({ files, builtIns, addons }));
});
