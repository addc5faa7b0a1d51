/** What the tests in this folder run over, so that a new backend joins them by itself. */

import { expect } from '@jest/globals';
import { availableBackends, createPicnic } from 'picnic-pq';

export const backends = availableBackends().map((backend) => createPicnic({ backend }));

/** The label says in a failure which of a test's many signatures it was. */
export function expectVerdict(
  valid: boolean,
  label: string,
  ...args: [signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array]
): void {
  for (const { backend, verify } of backends) {
    expect({ backend, label, valid: verify(...args) }).toEqual({ backend, label, valid });
  }
}
