import * as entry from 'picnic-pq/verify';
import check from './check.cjs';

export default {
  test() {
    console.log(JSON.stringify(check(entry)));
  },
};
