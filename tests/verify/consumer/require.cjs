const entry = require('picnic-pq/verify');
const check = require('./check.cjs');

console.log(JSON.stringify(check(entry)));
