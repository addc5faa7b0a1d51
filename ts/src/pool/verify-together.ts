import { contextPrefix } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import type { Engine } from '../engine/engine.ts';
import { lanesOf, type Verification } from '../engine/lanes.ts';
import { PicnicError } from '../errors.ts';
import type { Task, VerifyTask } from './tasks.ts';

interface Member extends Verification {
  readonly task: VerifyTask;
}

/**
 * The verdicts of those tasks that can share their challenge hashes with others of their set.
 * The rest are left to be done one by one.
 */
export function verifyTogether(engine: Engine, tasks: readonly Task[]): Map<Task, boolean> {
  const verdicts = new Map<Task, boolean>();
  try {
    for (const [setId, members] of groupBySet(tasks)) {
      const lanes = lanesOf(engine);
      // A last one on its own is faster without lanes.
      while (lanes && members.length > 1) {
        const group = members.splice(0, lanes.width);
        const results = lanes.verify(setId, group);
        for (const [index, { task }] of group.entries()) {
          verdicts.set(task, results[index] === true);
        }
      }
    }
  } catch (error) {
    // One by one they need less memory, and a failure that remains falls on its own task.
    if (!(error instanceof PicnicError)) {
      throw error;
    }
  }
  return verdicts;
}

/** picnic3 is left out: its challenge hash is too short to matter. */
function groupBySet(tasks: readonly Task[]): Map<number, Member[]> {
  const bySet = new Map<number, Member[]>();
  for (const task of tasks) {
    if (task.operation !== 'verify') {
      continue;
    }
    const publicKey = toKey(task.publicKey, 'publicKey');
    const { id, name } = publicKey.scheme.set;
    if (!name.startsWith('picnic3')) {
      const message = [contextPrefix(task.context), task.message];
      const member = { task, signature: task.signature, message, publicKey };
      bySet.set(id, [...(bySet.get(id) ?? []), member]);
    }
  }
  return bySet;
}
