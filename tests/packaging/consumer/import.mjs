import * as picnic from 'picnic-pq';
import roundTrip from './round-trip.cjs';

console.log(JSON.stringify(roundTrip(picnic)));
