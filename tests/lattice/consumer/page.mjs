import { createSwifftxGpu } from 'picnic-pq/lattice/gpu';

Object.assign(globalThis, { createSwifftxGpu });
