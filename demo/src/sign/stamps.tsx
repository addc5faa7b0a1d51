/** Asks a time-stamp authority, once the user has been told what that sends. */

import { ask } from '../page/dialog.tsx';
import { Field, textOf } from '../page/fields.tsx';
import { count } from '../page/text.ts';
import { setting } from '../storage/setting.ts';
import { fresh, keep, type Signature, signatures } from './signatures.ts';
import type { StampReply, StampRequest } from './stamp-worker.ts';

const lastUrl = setting('time-stamp authority');

export function unstamped(): Signature[] {
  return signatures.value.filter(({ isStamped }) => !isStamped);
}

export function askToStamp(): Promise<void> {
  return ask({
    title: `Time-stamp ${count(unstamped().length, 'signature')}`,
    explanation:
      'A stamp keeps a signature good after its certificate ends. This uses the network: the ' +
      'authority that you name sees your address and a hash of each signature, but nothing of ' +
      'your files.',
    fields: (
      <Field label="The authority's address">
        <input type="url" name="url" required defaultValue={lastUrl.value} placeholder="https://" />
      </Field>
    ),
    action: 'Send',
    canAbort: true,
    async submit(form, signal) {
      lastUrl.value = textOf(form, 'url');
      await stampAll(lastUrl.value, signal);
    },
  });
}

async function stampAll(url: string, signal: AbortSignal): Promise<void> {
  const worker = new Worker(new URL('./stamp-worker.ts', import.meta.url), { type: 'module' });
  try {
    for (const signature of unstamped()) {
      const reply = await exchange(worker, { der: signature.der, url }, signal);
      if ('failure' in reply) {
        throw new Error(reply.failure);
      }
      await keep({ ...signature, ...fresh(reply.der) });
    }
  } finally {
    worker.terminate();
  }
}

function exchange(worker: Worker, request: StampRequest, signal: AbortSignal): Promise<StampReply> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    worker.onerror = () => reject(new Error('A script of this page did not load. Try again.'));
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(request);
  });
}
