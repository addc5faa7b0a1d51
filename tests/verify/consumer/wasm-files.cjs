const { readFileSync } = require('node:fs');
const entry = require('picnic-pq/verify');
const check = require('./check.cjs');

const reports = ['picnic-verify-simd.wasm', 'picnic-verify-scalar.wasm'].map((file) => {
  const bytes = readFileSync(require.resolve(`picnic-pq/wasm/${file}`));
  return check(entry, { module: new WebAssembly.Module(bytes) });
});
console.log(JSON.stringify(reports));
