import { createPool } from 'picnic-pq/pool';
import { createVerifier } from 'picnic-pq/verify';
import { show } from '../pool/show.mjs';

async function failureOf(start) {
  try {
    return start();
  } catch ({ code, message }) {
    return { code, message };
  }
}

show(Promise.all([createVerifier, createPool].map(failureOf)));
