import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import roundTrip from './round-trip.mjs';

const reports = {};
for (const backend of picnic.availableBackends()) {
  const pool = createPool({ size: 2, backend });
  reports[backend] = await roundTrip(picnic, pool);
  await pool.close();
}
console.log(JSON.stringify(reports));
