import { availableBackends, createLattice } from 'picnic-pq/lattice';

export const SCHEMES = [
  { name: 'newhope512', n: 512, isCca: true },
  { name: 'newhope1024', n: 1024, isCca: true },
  { name: 'newhope512cpa', n: 512, isCca: false },
  { name: 'newhope1024cpa', n: 1024, isCca: false },
] as const;

export const lattices = availableBackends().map((backend) => createLattice({ backend }));
