const { createPool } = require('picnic-pq/pool');
const { default: roundTrip } = require('./round-trip.mjs');
const { show } = require('./show.mjs');

show(roundTrip(require('picnic-pq'), createPool({ size: 2 })));
