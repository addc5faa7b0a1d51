import { createPool } from 'picnic-pq/pool';

console.log(JSON.stringify(createPool().mode));
