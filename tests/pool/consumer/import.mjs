import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import roundTrip from './round-trip.mjs';

roundTrip(picnic, createPool({ size: 2 })).then((report) => console.log(JSON.stringify(report)));
