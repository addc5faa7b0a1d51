// A task is one operation with checked copies of its inputs, ready to move to another thread.
import { type Bytes, type FreshBytes, toBytes, toBytesOfLength } from '../arguments/bytes.ts';
import { contextPrefix } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import { invalidArgument, outOfMemory, PicnicError } from '../errors.ts';
import type { SignOptions } from '../operations/sign.ts';

export interface SignedMessage {
  readonly signature: Bytes;
  readonly message: Bytes;
  readonly publicKey: Bytes;
}

interface SignTask {
  readonly operation: 'sign';
  readonly message: FreshBytes;
  readonly secretKey: FreshBytes;
  readonly context: FreshBytes | undefined;
  extraEntropy: FreshBytes | false | undefined;
}

interface VerifyTask {
  readonly operation: 'verify';
  readonly signature: FreshBytes;
  readonly message: FreshBytes;
  readonly publicKey: FreshBytes;
  readonly context: FreshBytes | undefined;
}

/** Its verdict is known to be `false`. It still takes its turn, so a run of them blocks nothing. */
interface RefuseTask {
  readonly operation: 'refuse';
}

export type Task = SignTask | VerifyTask | RefuseTask;
export type ResultOf<T extends Task> = T extends SignTask ? FreshBytes : boolean;

export function signTask(message: Bytes, secretKey: Bytes, options: SignOptions): SignTask {
  const messageBytes = toBytes(message, 'message');
  const key = toKey(secretKey, 'secretKey', [messageBytes]);
  const { context, extraEntropy } = options;
  const entropy =
    extraEntropy === undefined || extraEntropy === false
      ? extraEntropy
      : toBytesOfLength(extraEntropy, 'extraEntropy', key.scheme.entropyBytes);

  // Secrets are copied last, so that a refused argument leaves none behind.
  const task: SignTask = {
    operation: 'sign',
    context: copyContext(context),
    message: copy(messageBytes),
    secretKey: copy(key.bytes),
    extraEntropy: undefined,
  };
  try {
    task.extraEntropy = entropy && copy(entropy);
  } catch (error) {
    wipe(task);
    throw error;
  }
  return task;
}

export function verifyTask(item: SignedMessage, context?: Bytes): VerifyTask | RefuseTask {
  const signature = toBytes(item.signature, 'signature');
  const message = toBytes(item.message, 'message');
  const key = toKey(item.publicKey, 'publicKey', [signature, message]);
  const contextCopy = copyContext(context);
  if (signature.length > key.scheme.set.lengths.maxSignature) {
    return { operation: 'refuse' };
  }
  return {
    operation: 'verify',
    signature: copy(signature),
    message: copy(message),
    publicKey: copy(key.bytes),
    context: contextCopy,
  };
}

/** In a batch the keys are other people's data, so a malformed one must not fail the rest. */
export function batchItemTask(item: SignedMessage, context?: Bytes): VerifyTask | RefuseTask {
  // An item's own context would be ignored, and the item verified for another purpose.
  if (typeof item !== 'object' || item === null || 'context' in item) {
    throw invalidArgument(
      'Each item must be { signature, message, publicKey }. A context goes in the options.',
    );
  }
  try {
    return verifyTask(item, context);
  } catch (error) {
    if (error instanceof PicnicError && error.code === 'ERR_INVALID_KEY') {
      return { operation: 'refuse' };
    }
    throw error;
  }
}

export function copyContext(context: Bytes | undefined): FreshBytes | undefined {
  if (context === undefined) {
    return undefined;
  }
  // Refuses a wrong length here, before any work is queued.
  contextPrefix(context);
  return copy(toBytes(context, 'context'));
}

export function buffersOf(task: Task): ArrayBuffer[] {
  return Object.values(task)
    .filter((value): value is FreshBytes => ArrayBuffer.isView(value))
    .map((bytes) => bytes.buffer);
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

function copy(bytes: Uint8Array): FreshBytes {
  try {
    // `slice` keeps a short array on V8's heap, and moving it from there leaves a stale copy.
    const result = new Uint8Array(new ArrayBuffer(bytes.length));
    result.set(bytes);
    return result;
  } catch (cause) {
    throw outOfMemory({ cause });
  }
}
