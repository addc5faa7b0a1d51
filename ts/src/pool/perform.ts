import type { FreshBytes } from '../arguments/bytes.ts';
import type { Engine } from '../engine/engine.ts';
import { resumeSha512 } from '../engine/wasm/engine.ts';
import { PicnicError, type PicnicErrorCode } from '../errors.ts';
import { signWith } from '../operations/sign.ts';
import { verifyWith } from '../operations/verify.ts';
import { type Task, wipe } from './tasks.ts';
import { verifyTogether } from './verify-together.ts';

/** An error travels as plain data, because posting one drops its class and its code. */
export type Outcome =
  | { readonly result: FreshBytes | boolean }
  | { readonly code: PicnicErrorCode; readonly message: string };

/** Does the tasks on this thread, and wipes their secrets. */
export function perform(engine: Engine, tasks: readonly Task[]): Outcome[] {
  try {
    const verdicts = verifyTogether(engine, tasks);
    return tasks.map((task) => {
      const result = verdicts.get(task);
      return result === undefined ? outcomeOf(engine, task) : { result };
    });
  } finally {
    tasks.forEach(wipe);
  }
}

function outcomeOf(engine: Engine, task: Task): Outcome {
  try {
    return { result: resultOf(engine, task) };
  } catch (error) {
    if (error instanceof PicnicError) {
      return { code: error.code, message: error.message };
    }
    throw error;
  }
}

function resultOf(engine: Engine, task: Task): FreshBytes | boolean {
  switch (task.operation) {
    case 'sign': {
      const { message, secretKey, context, extraEntropy } = task;
      return signWith(engine, message, secretKey, { context, extraEntropy });
    }
    case 'verify': {
      const { signature, message, publicKey, context } = task;
      return verifyWith(engine, signature, message, publicKey, { context });
    }
    case 'refuse':
      return false;
    case 'shake256':
      engine.resumeShake256(task.state, task.bytes, false);
      return task.state;
    case 'sha512':
      resumeSha512(engine, task.state, [task.bytes]);
      return task.state;
    case 'leaves':
      return engine.hashLeaves(task.bytes);
  }
}
