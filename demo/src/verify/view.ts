/** Verify: three slots, and a verdict that is always about what they hold now. */

import { byId } from '../page/dom.ts';
import { onChosen, onDropped } from '../page/files.ts';
import { check, type Files } from './check.ts';
import { ROLES } from './roles.ts';
import { createSlot } from './slot.ts';
import { type Change, type Contents, sort } from './sort.ts';
import { showChecking, showVerdict, showWaiting, showWithdrawn } from './verdict.ts';

export function startVerify(view: HTMLElement): void {
  const problem = byId('verify-problem');
  const slots = ROLES.map((role) =>
    createSlot(role, (file) => apply(() => ({ files: { [role]: file } }))),
  );
  const files: Contents = {};
  let changes: Promise<unknown> = Promise.resolve();
  let controller = new AbortController();

  /** The verdict goes at once. Changes count in the order they were made, however slow one is. */
  async function apply(decide: () => Change | Promise<Change>): Promise<void> {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    const progress = showChecking();
    problem.textContent = '';

    const applying = changes.then(async () => {
      const change = await decide();
      Object.assign(files, change.files);
      return change;
    });
    changes = applying;
    const { files: changed, refusals = [] } = await applying;
    if (signal.aborted) {
      return;
    }
    problem.replaceChildren(...refusals.flatMap((refusal) => [...refusal, ' ']));
    for (const [at, role] of ROLES.entries()) {
      slots[at].show(files[role]);
    }
    const missing = ROLES.filter((role) => !files[role]);
    if (missing.length > 0) {
      showWaiting(missing);
      return;
    }
    // What was refused may be what the user wants checked, and a verdict would seem to be on it.
    if (refusals.length > 0 && !changed.document) {
      showWithdrawn();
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

  const receive = (dropped: File[]) => apply(() => sort(dropped, files.key));
  const refuse = (reason: string) => apply(() => ({ files: {}, refusals: [[reason]] }));
  byId('slots').append(...slots.map(({ row }) => row));
  onChosen(byId<HTMLInputElement>('verify-input'), receive);
  onDropped(view, receive, refuse);
  apply(() => ({ files: {} }));
}
