import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { show } from './show.mjs';
import surviveDeath from './survive-death.mjs';

const start = (url) => () => new Worker(url, { type: 'module' });
show(surviveDeath(picnic, createPool, start('/doomed.js'), start('/picnic-web-worker.js')));
