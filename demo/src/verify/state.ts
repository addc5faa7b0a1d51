/** What Verify holds now. Each change of it starts a new check. */

import { computed, effect, signal } from '@preact/signals';
import { papers } from '../keys/papers.ts';
import { ownParties, parties, trusted } from '../trust/trusted.ts';
import { check, type Findings } from './check.ts';
import { EMPTY, type Inputs, type Slots } from './inputs.ts';
import { obstacleIn, verdictOf } from './verdict.ts';

const slots = signal(EMPTY);
const findings = signal<Findings | undefined>(undefined);
/** Files that are still being sorted, which the verdict does not cover. */
const pendingChanges = signal(0);
let lastChange: Promise<unknown> = Promise.resolve();

export const progress = signal(0);

export const inputs = computed((): Inputs => ({ ...slots.value, ...stored() }));

export const verdict = computed(() =>
  verdictOf(inputs.value, pendingChanges.value > 0 ? undefined : findings.value),
);

/** After a failure, the rows may hold a root that another tab has removed, or lack a new CRL. */
function stored(): Omit<Inputs, keyof Slots> {
  const isStorageDown = Boolean(trusted.problem.value || papers.problem.value);
  return { trusted: isStorageDown ? [] : [...parties(), ...ownParties.value], isStorageDown };
}

/** The verdict goes at once. Changes count in the order they were made, however slow one is. */
export function change(
  decide: (inputs: Inputs) => Partial<Slots> | Promise<Partial<Slots>>,
): Promise<void> {
  pendingChanges.value++;
  const applying = lastChange.then(async () => {
    try {
      const changed = await decide(inputs.value);
      slots.value = { ...slots.value, ...changed };
    } finally {
      pendingChanges.value--;
    }
  });
  lastChange = Promise.allSettled([applying]);
  return applying;
}

export function startOver(): Promise<void> {
  return change(() => ({
    ...EMPTY,
    document: undefined,
    signature: undefined,
    attached: undefined,
  }));
}

/** Checks each state of the inputs until it is stopped. */
export function keepChecking(): () => void {
  return effect(() => {
    const controller = new AbortController();
    if (!obstacleIn(inputs.value)) {
      find(inputs.value, controller.signal);
    }
    return () => controller.abort();
  });
}

async function find(current: Inputs, signal: AbortSignal): Promise<void> {
  // Time has passed since the view was last open, and a certificate may have expired.
  findings.value = undefined;
  progress.value = 0;
  const found = await check(current, {
    signal,
    onProgress({ done, total }) {
      progress.value = Math.floor((100 * done) / (total || 1));
    },
  });
  if (!signal.aborted) {
    findings.value = found;
  }
}
