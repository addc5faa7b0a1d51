import * as picnic from 'picnic-pq';
import roundTrip from './round-trip.cjs';

function report() {
  try {
    return { ...roundTrip(picnic), backends: picnic.availableBackends() };
  } catch ({ code, message }) {
    return { code, message };
  }
}

document.querySelector('output').textContent = JSON.stringify(report());
