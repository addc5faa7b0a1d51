import * as entry from 'picnic-pq/verify';
import check from './check.cjs';

document.querySelector('output').textContent = JSON.stringify(check(entry));
