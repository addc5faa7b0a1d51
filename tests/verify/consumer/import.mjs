import * as entry from 'picnic-pq/verify';
import check from './check.cjs';

console.log(JSON.stringify(check(entry)));
