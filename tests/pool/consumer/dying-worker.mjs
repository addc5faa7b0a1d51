import { Worker } from 'node:worker_threads';
import * as picnic from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import surviveDeath from './survive-death.mjs';

const script = new URL(import.meta.resolve('picnic-pq/pool/worker'));
const doomedCode = `
  const { parentPort } = require('node:worker_threads');
  parentPort.on('message', (request) => {
    if (Array.isArray(request)) ${process.argv[2]};
    parentPort.postMessage('ready');
  });`;

const startDoomed = () => new Worker(doomedCode, { eval: true });
const report = await surviveDeath(picnic, createPool, startDoomed, () => new Worker(script));
console.log(JSON.stringify(report));
