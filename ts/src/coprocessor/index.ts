/**
 * A signer whose key stays on the FPGA coprocessor.
 *
 * @module picnic-pq/coprocessor
 */

export type { Signer } from '../formats/keys/signing-key.ts';
export { type Coprocessor, connect } from './coprocessor.ts';
export type { Ports } from './link.ts';
