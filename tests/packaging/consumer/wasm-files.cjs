const { readFileSync } = require('node:fs');
const { createPicnic } = require('picnic-pq');

const backends = ['picnic-simd.wasm', 'picnic-scalar.wasm'].map((file) => {
  const bytes = readFileSync(require.resolve(`picnic-pq/wasm/${file}`));
  return createPicnic({ module: new WebAssembly.Module(bytes) }).backend;
});
console.log(JSON.stringify(backends));
