/** Runs in the browser. The page times itself, so talking to it costs it nothing. */

import { backendContender, type Operation, type Workload } from '../contenders.ts';
import type { Timer } from '../measure.ts';

/** A workload as it crosses to the page, where only JSON can go. */
export type PlainWorkload = Record<keyof Workload, number[]>;

export interface PageFunctions {
  prepareTimer(operation: Operation, workload: PlainWorkload): void;
  runTimer: Timer;
}

let timer: Timer;

Object.assign(globalThis, {
  prepareTimer(operation, { secretKey, publicKey, message, signature }) {
    if (!crossOriginIsolated) {
      throw new Error('The page is not cross-origin isolated, so its clock is too coarse');
    }
    timer = backendContender('wasm-simd')[operation]({
      secretKey: Uint8Array.from(secretKey),
      publicKey: Uint8Array.from(publicKey),
      message: Uint8Array.from(message),
      signature: Uint8Array.from(signature),
    });
  },
  runTimer: (count) => timer(count),
} satisfies PageFunctions);
