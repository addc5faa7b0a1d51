require('./uses.cjs')({ test, expect, afterEach }, jest, {
  picnic: require('picnic-pq'),
  keys: require('picnic-pq/keys'),
  x509: require('picnic-pq/x509'),
  documents: require('picnic-pq/document'),
  pool: require('picnic-pq/pool'),
  lowmc: require('picnic-pq/lowmc'),
  lattice: require('picnic-pq/lattice'),
});
