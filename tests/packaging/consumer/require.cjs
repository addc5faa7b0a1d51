const picnic = require('picnic-pq');
const roundTrip = require('./round-trip.cjs');

console.log(JSON.stringify(roundTrip(picnic)));
