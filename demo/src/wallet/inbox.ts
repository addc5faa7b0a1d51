/** An inbox that is checked in one batch whenever it changes. */

import { signal } from '@preact/signals';
import { createPool } from 'picnic-pq/pool';
import { formatDuration } from '../page/text.ts';
import { CONTEXT, encodePayment, type Payment, type SignedPayment, utf8 } from './payment.ts';
import { createSenders } from './senders.ts';

export interface Entry {
  readonly signed: SignedPayment;
  /** As it now reads. The user can edit it. */
  readonly payment: Payment;
  readonly state: 'checking' | 'valid' | 'invalid';
}

const PAYMENTS_AT_ONCE = 6;

const pool = createPool();
const receivePayments = createSenders(pool);
let controller = new AbortController();

/** The newest first. */
export const entries = signal<Entry[]>([]);
/** How the last batch was checked. */
export const method = signal('');

export async function receive(): Promise<void> {
  const received = (await receivePayments(PAYMENTS_AT_ONCE)).reverse();
  const fresh = received.map((signed) => unchecked(signed, signed.payment));
  await checkAll([...fresh, ...entries.value]);
}

export function edit({ signed }: Entry, payment: Payment): Promise<void> {
  return checkAll(
    entries.value.map((each) => (each.signed === signed ? unchecked(signed, payment) : each)),
  );
}

function unchecked(signed: SignedPayment, payment: Payment): Entry {
  return { signed, payment, state: 'checking' };
}

async function checkAll(list: Entry[]): Promise<void> {
  entries.value = list;
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  const items = list.map(({ signed: { signature, publicKey }, payment }) => ({
    message: encodePayment(payment),
    signature,
    publicKey,
  }));
  const start = performance.now();
  try {
    const verdicts = await pool.verifyBatch(items, { context: utf8(CONTEXT), signal });
    signal.throwIfAborted();
    entries.value = list.map((each, at) => ({
      ...each,
      state: verdicts[at] ? 'valid' : 'invalid',
    }));
  } catch (error) {
    // An aborted check was overtaken by a later one.
    if (signal.aborted) {
      return;
    }
    throw error;
  }
  const place = pool.mode === 'workers' ? 'on workers' : 'on the main thread';
  method.value = `Checked in one batch ${place}, in ${formatDuration(performance.now() - start)}`;
}
