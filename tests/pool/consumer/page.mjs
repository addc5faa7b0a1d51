import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import roundTrip from './round-trip.mjs';
import { show } from './show.mjs';

show(roundTrip(picnic, createPool({ size: 2 })));
