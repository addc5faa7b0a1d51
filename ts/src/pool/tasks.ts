// A task is one operation with checked copies of its inputs, ready to move to another thread.
import { allocate, type Bytes, copy, type FreshBytes, join } from '../arguments/bytes.ts';
import { toContext } from '../arguments/context.ts';
import type { MessageParts } from '../engine/engine.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { checkSignArguments, type SignOptions } from '../operations/sign.ts';
import { checkVerifyArguments } from '../operations/verify.ts';
import { costOf, costOfHashing } from './cost.ts';

/** An item of `verifyBatch`. Its context, if any, is that of the whole batch. */
export interface SignedMessage {
  /** What `sign` gave. */
  readonly signature: Bytes;
  /** The bytes that were signed. */
  readonly message: Bytes;
  /** The signer's raw key. */
  readonly publicKey: Bytes;
}

interface SignTask {
  readonly operation: 'sign';
  readonly cost: number;
  readonly message: FreshBytes;
  readonly secretKey: FreshBytes;
  readonly context: FreshBytes | undefined;
  extraEntropy: FreshBytes | false | undefined;
}

export interface VerifyTask {
  readonly operation: 'verify';
  readonly cost: number;
  readonly signature: FreshBytes;
  readonly message: FreshBytes;
  readonly publicKey: FreshBytes;
  readonly context: FreshBytes | undefined;
}

/** Its verdict is known to be `false`. It still takes its turn, so a run of them blocks nothing. */
interface RefuseTask {
  readonly operation: 'refuse';
  readonly cost: number;
}

const REFUSE: RefuseTask = { operation: 'refuse', cost: 1 };

/** A step of a document's hash. Its result is the next state, or the leaves' chaining values. */
interface HashTask {
  readonly operation: 'shake256' | 'sha512' | 'leaves';
  readonly cost: number;
  readonly state: FreshBytes;
  readonly bytes: FreshBytes;
}

export type Task = SignTask | VerifyTask | RefuseTask | HashTask;
export type ResultOf<T extends Task> = T extends SignTask | HashTask ? FreshBytes : boolean;

export function signTask(message: Bytes, secretKey: Bytes, options: SignOptions): SignTask {
  const checked = checkSignArguments(message, secretKey, options);
  const { key, context, extraEntropy } = checked;

  // Secrets are copied last, so that a failed copy leaves none behind.
  const task: SignTask = {
    operation: 'sign',
    cost: costOf(key.scheme.set, checked.message),
    context: context && copy(context),
    message: copy(checked.message),
    secretKey: copy(key.bytes),
    extraEntropy: undefined,
  };
  try {
    task.extraEntropy = extraEntropy && copy(extraEntropy);
  } catch (error) {
    wipe(task);
    throw error;
  }
  return task;
}

export function verifyTask(item: SignedMessage, context?: Bytes): VerifyTask | RefuseTask {
  const checked = checkVerifyArguments(item.signature, item.message, item.publicKey, context);
  if (!checked) {
    return REFUSE;
  }
  const { signature, message, key, context: contextBytes } = checked;
  // Each buffer costs the main thread an allocation and a transfer, so these share one.
  const packed = allocate(
    signature.length + message.length + key.bytes.length + (contextBytes?.length ?? 0),
  );
  let end = 0;
  const pack = (bytes: Uint8Array): FreshBytes => {
    packed.set(bytes, end);
    end += bytes.length;
    return packed.subarray(end - bytes.length, end);
  };
  return {
    operation: 'verify',
    cost: costOf(key.scheme.set, message),
    signature: pack(signature),
    message: pack(message),
    publicKey: pack(key.bytes),
    context: contextBytes && pack(contextBytes),
  };
}

export function hashTask(
  operation: HashTask['operation'],
  parts: MessageParts,
  state: Uint8Array = new Uint8Array(),
): HashTask {
  const bytes = join(parts);
  return { operation, cost: costOfHashing(bytes), state: copy(state), bytes };
}

/** In a batch the keys are other people's data, so a malformed one must not fail the rest. */
export function batchItemTask(item: SignedMessage, context?: Bytes): VerifyTask | RefuseTask {
  // An item's own context would be ignored, and the item verified for another purpose.
  if (typeof item !== 'object' || item === null || 'context' in item) {
    throw invalidArgument(
      'Each item must be { signature, message, publicKey }. A context goes in the options.',
    );
  }
  // A getter could change the bytes of another member, so all run before any bytes are looked at.
  const { signature, message, publicKey } = item;
  try {
    return verifyTask({ signature, message, publicKey }, context);
  } catch (error) {
    if (error instanceof PicnicError && error.code === 'ERR_INVALID_KEY') {
      return REFUSE;
    }
    throw error;
  }
}

export function copyContext(context: Bytes | undefined): FreshBytes | undefined {
  const bytes = toContext(context);
  return bytes && copy(bytes);
}

export function buffersOf(task: Task): ArrayBuffer[] {
  const views = Object.values(task).filter((value): value is FreshBytes =>
    ArrayBuffer.isView(value),
  );
  return [...new Set(views.map((bytes) => bytes.buffer))];
}

/** Safe at any time: bytes that have moved to another thread have no length here. */
export function wipe(task: Task): void {
  if (task.operation !== 'sign') {
    return;
  }
  for (const secret of [task.secretKey, task.extraEntropy]) {
    if (secret && secret.length > 0) {
      secret.fill(0);
    }
  }
}
