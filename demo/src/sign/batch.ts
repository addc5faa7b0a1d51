/** Signs the files that are ready, one after another, with the picked key. */

import { signal } from '@preact/signals';
import { signDocument } from 'picnic-pq/document';
import type { SignerKey } from '../keys/dialogs.tsx';
import { Keyring } from '../keys/keyring.ts';
import { readPapers } from '../keys/papers.ts';
import { labelOf } from '../keys/vault.ts';
import { readSmall } from '../page/files.ts';
import { codeOf, reasonFor } from '../page/reasons.ts';
import { count } from '../page/text.ts';
import { type Job, jobsThatAre, remove } from './jobs.ts';
import { fresh, keep } from './signatures.ts';

export const keyring = new Keyring('documents');
export const isBusy = signal(false);
export const status = signal('');

const OTHER_DOCUMENT =
  'The signature to add to is for another file, or this one has changed since.';

export async function signReadyFiles(): Promise<void> {
  isBusy.value = true;
  status.value = '';
  try {
    const signer = await keyring.signer();
    if (signer) {
      await signAll(signer, (await readPapers(signer)).certificates);
    }
  } finally {
    isBusy.value = false;
  }
}

async function signAll(signer: SignerKey, certificates: string[]): Promise<void> {
  const batch = jobsThatAre('ready');
  for (const job of batch) {
    job.state.value = 'waiting';
  }
  status.value = 'Signing…';
  let signed = 0;
  for (const job of batch) {
    if (job.state.value === 'waiting' && (await sign(job, signer, certificates))) {
      signed++;
    }
  }
  status.value = `${signed} of ${count(batch.length, 'file')} signed.`;
}

/** Says whether it did. */
async function sign(job: Job, signer: SignerKey, certificates: string[]): Promise<boolean> {
  const { id, file } = job;
  const { signal } = job.controller;
  job.percent.value = 0;
  job.state.value = 'signing';
  try {
    const der = await signDocument(file, {
      signer,
      certificates,
      addTo: job.addTo.value && (await readSmall(job.addTo.value, 'a signature')),
      signal,
      onProgress({ done }) {
        job.percent.value = Math.floor((100 * done) / (file.size || 1));
      },
    });
    signal.throwIfAborted();
    const keyLabel = labelOf(signer);
    await keep({ id, name: file.name, keyLabel, madeAt: Date.now(), ...fresh(der) });
    remove(job);
    return true;
  } catch (error) {
    if (!signal.aborted) {
      job.failure.value = explain(error);
      job.state.value = 'failed';
    }
    return false;
  }
}

function explain(error: unknown): string {
  if (codeOf(error) === 'ERR_DOCUMENT_CHANGED') {
    return OTHER_DOCUMENT;
  }
  return reasonFor(error).replace(/^addTo\b/, 'The signature to add to');
}
