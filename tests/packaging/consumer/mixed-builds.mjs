import { createRequire } from 'node:module';
import * as imported from 'picnic-pq';
import roundTrip from './round-trip.cjs';

const required = createRequire(import.meta.url)('picnic-pq');

const report = {
  areSeparateCopies: imported.PicnicError !== required.PicnicError,
  errorFromImport: roundTrip({ ...imported, PicnicError: required.PicnicError }).errorCode,
  errorFromRequire: roundTrip({ ...required, PicnicError: imported.PicnicError }).errorCode,
};
console.log(JSON.stringify(report));
