/** Sign: a list of files, signed one after another with the picked key. */

import { startKeyPanel } from '../keys/panel.ts';
import { byId, setUnavailable } from '../page/dom.ts';
import { onChosen, onDropped } from '../page/files.ts';
import { count } from '../page/text.ts';
import { Job } from './job.ts';

export function startSign(view: HTMLElement): void {
  const keyPanel = startKeyPanel();
  const input = byId<HTMLInputElement>('sign-input');
  const signButton = byId('sign-files');
  const status = byId('sign-status');
  const problem = byId('sign-problem');
  const jobs = new Set<Job>();
  let isBusy = false;

  const unsigned = () => [...jobs].filter((job) => job.state !== 'signed');

  function update(message: string): void {
    const { length } = unsigned();
    signButton.textContent = length > 0 ? `Sign ${count(length, 'file')}` : 'Sign';
    setUnavailable(signButton, isBusy || length === 0);
    status.textContent = message;
  }

  function add(files: File[]): void {
    problem.textContent = '';
    for (const file of files) {
      const job = new Job(file, remove);
      jobs.add(job);
      byId('jobs').append(job.row);
    }
    update(`${count(files.length, 'file')} added.`);
  }

  function remove(job: Job): void {
    jobs.delete(job);
    job.row.remove();
    input.focus();
    update('');
  }

  /** Says how it went. */
  async function signBatch(batch: Job[]): Promise<string> {
    const signer = await keyPanel.signer();
    if (!signer) {
      return '';
    }
    update('Signing…');
    for (const job of batch) {
      job.enqueue();
    }
    for (const job of batch) {
      await job.sign(signer);
    }
    const signed = batch.filter((job) => job.state === 'signed');
    return `${signed.length} of ${count(batch.length, 'file')} signed.`;
  }

  signButton.addEventListener('click', async () => {
    if (isBusy || unsigned().length === 0) {
      return;
    }
    isBusy = true;
    const outcome = await signBatch(unsigned());
    isBusy = false;
    update(outcome);
  });
  onChosen(input, add);
  onDropped(view, add, (reason) => problem.replaceChildren(reason));
  update('');
}
