require('picnic-pq');
require('picnic-pq/verify');
require('picnic-pq/pool');

const packages = Object.keys(require.cache).map((file) => /node_modules.([^\\/]+)/.exec(file)?.[1]);
console.log(JSON.stringify([...new Set(packages.filter(Boolean))]));
