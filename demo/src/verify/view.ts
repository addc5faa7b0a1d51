/** Verify: three slots, and a verdict that is always about what they hold now. */

import { byId } from '../page/dom.ts';
import { onChosen, onDropped } from '../page/files.ts';
import { nameOf } from '../page/text.ts';
import { check, type Files } from './check.ts';
import { ROLES, type Role, roleOf } from './roles.ts';
import { createSlot } from './slot.ts';
import { showChecking, showVerdict, showWaiting } from './verdict.ts';

type Change = Partial<Record<Role, File | undefined>>;

export function startVerify(view: HTMLElement): void {
  const problem = byId('verify-problem');
  const slots = ROLES.map((role) => createSlot(role, (file) => apply({ [role]: file })));
  const files: Change = {};
  let changes: Promise<unknown> = Promise.resolve();
  let controller = new AbortController();

  /** The verdict goes at once. Changes count in the order they were made, however slow one is. */
  async function apply(change: Change | Promise<Change>): Promise<void> {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    const progress = showChecking();
    problem.textContent = '';

    changes = changes.then(async () => Object.assign(files, await change));
    await changes;
    if (signal.aborted) {
      return;
    }
    for (const [at, role] of ROLES.entries()) {
      slots[at].show(files[role]);
    }
    const missing = ROLES.filter((role) => !files[role]);
    if (missing.length > 0) {
      showWaiting(missing);
      return;
    }
    const verdict = await check(files as Files, {
      signal,
      onProgress({ done, total }) {
        progress.value = done / (total || 1);
      },
    });
    if (!signal.aborted) {
      showVerdict(verdict, files as Files);
    }
  }

  /** Where files compete for a slot, it is emptied: a guess could pass for a verdict on all. */
  async function sort(dropped: File[]): Promise<Change> {
    const roles = await Promise.all(dropped.map((file) => roleOf(file).catch(() => 'document')));
    const change: Change = {};
    for (const role of ROLES) {
      const [first, second] = dropped.filter((_, at) => roles[at] === role);
      if (second) {
        change[role] = undefined;
        const advice = ` both look like a ${role}. Use Choose to put each file in its place.`;
        problem.replaceChildren(nameOf(first.name), ' and ', nameOf(second.name), advice);
      } else if (first) {
        change[role] = first;
      }
    }
    return change;
  }

  const receive = (dropped: File[]) => apply(sort(dropped));
  byId('slots').append(...slots.map(({ row }) => row));
  onChosen(byId<HTMLInputElement>('verify-input'), receive);
  onDropped(view, problem, receive);
  apply({});
}
