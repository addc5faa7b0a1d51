import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import roundTrip from './round-trip.mjs';

self.addEventListener('message', (event) => {
  event.waitUntil(
    roundTrip(picnic, createPool()).then((report) => event.source.postMessage(report)),
  );
});
