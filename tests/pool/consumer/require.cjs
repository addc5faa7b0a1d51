const picnic = require('picnic-pq');
const { createPool } = require('picnic-pq/pool');

import('./round-trip.mjs')
  .then(({ default: roundTrip }) => roundTrip(picnic, createPool({ size: 2 })))
  .then((report) => console.log(JSON.stringify(report)));
