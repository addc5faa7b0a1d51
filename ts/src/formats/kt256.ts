/**
 * KT256 (RFC 9861, section 3) over a stream, with an empty customisation string. It is Keccak as a
 * tree, whose leaves share the lanes of a vector.
 */

import { join } from '../arguments/bytes.ts';
import { fastestEngine } from '../engine/choose.ts';
import {
  type ConcurrentHashing,
  type Engine,
  type FileRange,
  HASH_STATE_BYTES,
  LEAF_BYTES,
} from '../engine/engine.ts';
import { ignore } from '../sources/reader.ts';
import { bytesOfNumber } from './bytes.ts';
import type { Hash } from './keccak.ts';

const DIGEST_BYTES = 64;
/** Enough for the widest vector. Shorter chunks are gathered up to this. */
const BATCH_BYTES = 8 * LEAF_BYTES;
/** The length of the customisation string, which ends the input. */
const ENDING = Uint8Array.of(0);
const BEFORE_LEAVES = Uint8Array.of(3, 0, 0, 0, 0, 0, 0, 0);
const AFTER_LEAVES = [0xff, 0xff];
const SUFFIXES = { finalNode: 0x06, onlyNode: 0x07, leaf: 0x0b };
/** A shorter document is hashed before other threads have woken. */
const LEAVES_BEFORE_HANDOVER = 256;
const FILE_JOB_BYTES = 2 ** 21;

export function createKt256(threads?: ConcurrentHashing, engine: Engine = fastestEngine()): Hash {
  const finalNode = new Uint8Array(HASH_STATE_BYTES);
  let batch: Uint8Array | undefined;
  let gathered = 0;
  /** The first chunk goes into the final node as it is, and is no leaf. */
  let firstChunkBytes = 0;
  let leaves = 0;
  /** The chaining values that other threads are making, in order. */
  const pending: Promise<Uint8Array>[] = [];

  function hashHere(bytes: Uint8Array): void {
    leaves += bytes.length / LEAF_BYTES;
    engine.resumeNode(finalNode, engine.hashLeaves(bytes));
  }

  function handOver(bytes: Uint8Array): void {
    if (!threads || leaves < LEAVES_BEFORE_HANDOVER) {
      hashHere(bytes);
      return;
    }
    leaves += bytes.length / LEAF_BYTES;
    const values = threads.hashLeaves(bytes);
    // Its failure is thrown in its turn, which an abort may never let come.
    values.catch(ignore);
    pending.push(values);
  }

  async function catchUp(mayRemain: number): Promise<void> {
    while (pending.length > mayRemain) {
      engine.resumeNode(finalNode, await (pending.shift() as Promise<Uint8Array>));
    }
  }

  /** Gives what is left. The ending always follows, so a full first chunk means that there is a tree. */
  function takeFirstChunk(bytes: Uint8Array): Uint8Array {
    const part = bytes.subarray(0, LEAF_BYTES - firstChunkBytes);
    if (part.length > 0) {
      engine.resumeNode(finalNode, part);
      firstChunkBytes += part.length;
      if (firstChunkBytes === LEAF_BYTES) {
        engine.resumeNode(finalNode, BEFORE_LEAVES);
      }
    }
    return bytes.subarray(part.length);
  }

  function update(bytes: Uint8Array, takeLeaves = hashHere): void {
    let rest = takeFirstChunk(bytes);
    while (rest.length > 0) {
      const isBatch = gathered === 0 && rest.length >= BATCH_BYTES;
      const direct = isBatch ? rest.length - (rest.length % LEAF_BYTES) : 0;
      const part = rest.subarray(0, direct || BATCH_BYTES - gathered);
      rest = rest.subarray(part.length);
      if (direct > 0) {
        takeLeaves(part);
        continue;
      }
      batch ??= new Uint8Array(BATCH_BYTES);
      batch.set(part, gathered);
      gathered = (gathered + part.length) % BATCH_BYTES;
      if (gathered === 0) {
        takeLeaves(batch);
      }
    }
  }

  function takeLastLeaves(bytes: Uint8Array): void {
    const wholeBytes = bytes.length - (bytes.length % LEAF_BYTES);
    hashHere(bytes.subarray(0, wholeBytes));
    if (wholeBytes < bytes.length) {
      const leaf = new Uint8Array(HASH_STATE_BYTES);
      engine.resumeNode(leaf, bytes.subarray(wholeBytes), SUFFIXES.leaf);
      engine.resumeNode(finalNode, leaf.subarray(0, DIGEST_BYTES));
      leaves++;
    }
  }

  function digest(): Uint8Array {
    if (firstChunkBytes < LEAF_BYTES) {
      engine.resumeNode(finalNode, ENDING, SUFFIXES.onlyNode);
    } else {
      update(ENDING);
      takeLastLeaves(batch?.subarray(0, gathered) ?? new Uint8Array());
      // Section 3.3: a number is followed by how many bytes it has.
      const count = bytesOfNumber(leaves);
      const ending = Uint8Array.of(...count, count.length, ...AFTER_LEAVES);
      engine.resumeNode(finalNode, ending, SUFFIXES.finalNode);
    }
    return finalNode.slice(0, DIGEST_BYTES);
  }

  function updateConcurrently(bytes: Uint8Array): Promise<void> | undefined {
    update(bytes, handOver);
    // One update may hand over twice: a gathered batch, and the leaves after it.
    return threads && pending.length > 0 ? catchUp(Math.max(0, threads.appetite - 2)) : undefined;
  }

  async function updateFromFile({ descriptor, position, length }: FileRange): Promise<boolean> {
    const isOfLeaves =
      firstChunkBytes === LEAF_BYTES && gathered === 0 && length % LEAF_BYTES === 0;
    if (!threads?.hashFileLeaves || !isOfLeaves) {
      return false;
    }
    const jobs: Promise<Uint8Array | undefined>[] = [];
    for (let at = 0; at < length; at += FILE_JOB_BYTES) {
      const jobLength = Math.min(FILE_JOB_BYTES, length - at);
      jobs.push(threads.hashFileLeaves({ descriptor, position: position + at, length: jobLength }));
    }
    const values = (await Promise.all(jobs)).filter((each) => each !== undefined);
    if (values.length < jobs.length) {
      return false;
    }
    await catchUp(0);
    leaves += length / LEAF_BYTES;
    engine.resumeNode(finalNode, join(values));
    return true;
  }

  return { update, updateConcurrently, updateFromFile, settle: () => catchUp(0), digest };
}
