/** What is timed. Nothing here needs Node. */

import {
  type BackendName,
  createPicnic,
  keygen,
  type ParameterSetName,
  type Picnic,
  sign,
} from 'picnic-pq';
import { type Timer, timerFor } from './measure.ts';
import type { Peer } from './peer/client.ts';

export const OPERATIONS = ['sign', 'verify'] as const;
export type Operation = (typeof OPERATIONS)[number];

/** Every contender gets the same inputs. */
export interface Workload {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

export interface Contender extends Record<Operation, (workload: Workload) => Timer> {
  readonly name: string;
}

export const MESSAGE_BYTES = 32;

export function workloadFor(set: ParameterSetName): Workload {
  const { secretKey, publicKey } = keygen(set);
  const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
  return { secretKey, publicKey, message, signature: sign(message, secretKey) };
}

/** The package as a user calls it: through the public API, with hedged signing. */
export function backendContender(backend: BackendName): Contender {
  return picnicContender(backend, createPicnic({ backend }));
}

export function picnicContender(name: string, picnic: Picnic): Contender {
  return {
    name,
    sign: ({ message, secretKey }) => timerFor(() => picnic.sign(message, secretKey)),
    verify: ({ signature, message, publicKey }) =>
      timerFor(() => {
        if (!picnic.verify(signature, message, publicKey)) {
          throw new Error(`${name} rejected a valid signature`);
        }
      }),
  };
}

export function crateContender(peer: Peer): Contender {
  return {
    name: 'crate',
    sign({ message, secretKey }) {
      return (count) => peer.timeSign(count, message, secretKey);
    },
    verify({ signature, message, publicKey }) {
      return (count) => peer.timeVerify(count, signature, message, publicKey);
    },
  };
}
