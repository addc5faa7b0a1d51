/** Wallet: an inbox that is checked in one batch whenever it changes. */

import { createPool } from 'picnic-pq/pool';
import { byId, element } from '../page/dom.ts';
import { reasonFor } from '../page/reasons.ts';
import { formatDuration } from '../page/text.ts';
import { createEntry, type Entry } from './entry.ts';
import { CONTEXT, utf8 } from './payment.ts';
import { createSenders } from './senders.ts';

const PAYMENTS_AT_ONCE = 6;

export function startWallet(): void {
  const pool = createPool();
  const receivePayments = createSenders(pool);
  const entries: Entry[] = [];
  let controller = new AbortController();

  async function checkAll(): Promise<void> {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    const items = entries.map((entry) => entry.read());
    const start = performance.now();
    const verdicts = await pool.verifyBatch(items, { context: utf8(CONTEXT), signal });
    signal.throwIfAborted();
    for (const [at, isValid] of verdicts.entries()) {
      entries[at].show(isValid ? 'valid' : 'invalid');
    }
    const tally = `${verdicts.filter(Boolean).length} of ${verdicts.length} valid`;
    const place = pool.mode === 'workers' ? 'on workers' : 'on the main thread';
    const detail = `Checked in one batch ${place}, in ${formatDuration(performance.now() - start)}`;
    byId('wallet-status').replaceChildren(
      element('strong', {}, tally),
      element('span', { className: 'hint' }, detail),
    );
  }

  async function receive(): Promise<void> {
    for (const signed of await receivePayments(PAYMENTS_AT_ONCE)) {
      const entry = createEntry(signed, () => checkAll().catch(report));
      entries.push(entry);
      byId('inbox').prepend(entry.row);
    }
    await checkAll();
  }

  byId('wallet-context').textContent = CONTEXT;
  byId('receive').addEventListener('click', () => receive().catch(report));
  receive().catch(report);
}

function report(error: Error): void {
  // An aborted check was overtaken by a later one.
  if (error.name !== 'AbortError') {
    byId('wallet-problem').textContent = reasonFor(error);
  }
}
