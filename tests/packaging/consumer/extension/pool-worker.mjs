// Stands in for the demo's service worker, under the same manifest.
import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import roundTrip from '../pool/round-trip.mjs';

chrome.runtime.onMessage.addListener((_message, _sender, respond) => {
  roundTrip(picnic, createPool()).catch(String).then(respond);
  return true;
});
