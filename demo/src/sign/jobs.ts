/** The files that wait to be signed. */

import { signal } from '@preact/signals';
import { isSecret, kindsIn } from '../page/files.ts';

export type JobState =
  | 'ready'
  | 'waiting'
  | 'signing'
  | 'cancelled'
  | 'failed'
  // These were probably not meant as documents, so they wait for the user's word.
  | 'secret key'
  | 'signature';

export class Job {
  readonly id = crypto.getRandomValues(new Uint32Array(4)).join('-');
  readonly state = signal<JobState>('ready');
  readonly percent = signal(0);
  readonly failure = signal('');
  /** The signature that others have made over this file. */
  readonly addTo = signal<File | undefined>(undefined);
  controller = new AbortController();

  constructor(readonly file: File) {}

  makeReady(): void {
    this.controller = new AbortController();
    this.state.value = 'ready';
  }

  cancel(): void {
    this.controller.abort();
    this.state.value = 'cancelled';
  }
}

export const jobs = signal<Job[]>([]);

export function jobsThatAre(state: JobState): Job[] {
  return jobs.value.filter((job) => job.state.value === state);
}

export function remove(job: Job): void {
  job.controller.abort();
  jobs.value = jobs.value.filter((each) => each !== job);
}

export async function add(files: File[]): Promise<void> {
  const added: Job[] = [];
  for (const file of files) {
    added.push(await jobFor(file));
  }
  jobs.value = [...jobs.value, ...added];
  pairSignatures();
}

async function jobFor(file: File): Promise<Job> {
  const job = new Job(file);
  const kinds = await kindsIn(file);
  if (kinds.some(isSecret)) {
    job.state.value = 'secret key';
  } else if (kinds.includes('signature') || /\.p7s$/i.test(file.name)) {
    job.state.value = 'signature';
  }
  return job;
}

function pairSignatures(): void {
  for (const signature of jobsThatAre('signature')) {
    const document = jobsThatAre('ready').find(
      ({ file, addTo }) => !addTo.value && `${file.name}.p7s` === signature.file.name,
    );
    if (document) {
      document.addTo.value = signature.file;
      remove(signature);
    }
  }
}
