import * as picnic from 'picnic-pq';
import roundTrip from './round-trip.cjs';

export default {
  test() {
    console.log(JSON.stringify(roundTrip(picnic)));
  },
};
