/**
 * Chooses where the work of a promise runs. A lone call is quickest on the caller's thread. Calls
 * that overlap go to the runtime's threads, and so use every core and leave the event loop free.
 */

import { allocate, copy, type FreshBytes, totalLength } from '../../arguments/bytes.ts';
import { type ConcurrentEngine, type Engine, roomForChainingValues } from '../engine.ts';
import { checkStatus, isValid } from '../status.ts';
import type { NativeCore, OnThread, ThreadResult } from './core.ts';

/** Twice libuv's threads, so that none waits for its next job. Each job keeps a workspace. */
const MAX_UNDER_WAY = 8;
/** Less than this is hashed sooner than it is handed over. */
const MIN_HASHED_BYTES = 2 ** 15;
/**
 * A server's requests never overlap while each is answered at once. So now and then a lone call is
 * handed over, and any that come in the meantime follow it.
 */
const CALLS_PER_PROBE = 256;
/** A probe is not worth the copy of a message longer than this. */
const MAX_PROBE_BYTES = 2 ** 18;
/** Past this much in copies, the caller's thread does the work, and so can ask for no more. */
const MAX_COPIED_BYTES = 2 ** 26;

/** What wakes each job that has no place yet. An array's `shift` would slow down as it grew. */
const waiting = new Set<() => void>();
/** A set's iterator also gives what is added later, unless it has once reached the end. */
const oldestFirst = waiting.values();

let underWay = 0;
let copiedBytes = 0;
let isAnswerPending = false;
let loneCalls = 0;

export function concurrently(engine: Engine, core: NativeCore): ConcurrentEngine {
  return {
    verify: (signature, message, publicKey) =>
      staysHere(message)
        ? engine.verify(signature, message, publicKey)
        : withSnapshot(core.verifyOnThread, [publicKey.bytes, signature, ...message]).then(
            (status) => isValid(status as number),
          ),

    sign(message, secretKey, entropy) {
      if (staysHere(message)) {
        return engine.sign(message, secretKey, entropy);
      }
      const { maxSignature } = secretKey.scheme.set.lengths;
      const start: OnThread = (key, ...rest) =>
        core.signOnThread(key as Uint8Array, allocate(maxSignature), ...rest);
      return withSnapshot(start, [secretKey.bytes, entropy, ...message]).then(outputOf);
    },

    absorb: (state, bytes) =>
      bytes.length < MIN_HASHED_BYTES || staysHere([bytes])
        ? void engine.resumeShake256(state, bytes, false)
        : inTurn(core.absorbOnThread, [state, bytes]).then((result) => state.set(outputOf(result))),

    hashLeaves: (leaves) =>
      withSnapshot(core.hashLeavesOnThread, [roomForChainingValues(leaves), leaves]).then(outputOf),

    async hashFileLeaves(leaves) {
      const place = BigInt64Array.from([leaves.descriptor, leaves.position], BigInt);
      const inputs = [roomForChainingValues(leaves), new Uint8Array(place.buffer)];
      const result = await inTurn(core.hashFileLeavesOnThread, inputs);
      return typeof result === 'number' ? undefined : new Uint8Array(result);
    },

    appetite: MAX_UNDER_WAY,
  };
}

function staysHere(message: readonly Uint8Array[]): boolean {
  const bytes = totalLength(message);
  if (underWay > 0 || isAnswerPending) {
    return copiedBytes + bytes > MAX_COPIED_BYTES;
  }
  if (++loneCalls % CALLS_PER_PROBE === 0) {
    return bytes > MAX_PROBE_BYTES;
  }
  // This ends before the caller can have awaited the answer, so only calls that overlap see it.
  isAnswerPending = true;
  void Promise.resolve().then(() => {
    isAnswerPending = false;
  });
  return true;
}

/** The addon copies what it is given. A job that must wait needs copies until then. */
async function withSnapshot(start: OnThread, inputs: Uint8Array[]): Promise<ThreadResult> {
  const bytes = totalLength(inputs);
  const copies: Uint8Array[] = [];
  copiedBytes += bytes;
  try {
    if (underWay < MAX_UNDER_WAY) {
      return await inTurn(start, inputs);
    }
    for (const input of inputs) {
      copies.push(copy(input));
    }
    return await inTurn(start, copies);
  } finally {
    copiedBytes -= bytes;
    for (const each of copies) {
      each.fill(0);
    }
  }
}

/** With a place free, it starts before it returns. Otherwise a job that ends passes on its place. */
async function inTurn(start: OnThread, inputs: Uint8Array[]): Promise<ThreadResult> {
  if (underWay < MAX_UNDER_WAY) {
    underWay++;
  } else {
    await new Promise<void>((wake) => waiting.add(wake));
  }
  try {
    return await start(...inputs);
  } finally {
    passOnPlace();
  }
}

function passOnPlace(): void {
  if (waiting.size === 0) {
    underWay--;
    return;
  }
  const wake = oldestFirst.next().value as () => void;
  waiting.delete(wake);
  wake();
}

function outputOf(result: ThreadResult): FreshBytes {
  if (typeof result === 'number') {
    checkStatus(result);
  }
  return new Uint8Array(result as ArrayBuffer);
}
