/** A file on its way to being signed, and a finished signature. */

import type { JSX } from 'preact';
import { importKey } from '../keys/import.tsx';
import { Button, FileButton } from '../page/controls.tsx';
import { Name } from '../page/labels.tsx';
import { escapeControls, formatSize } from '../page/text.ts';
import { keyring } from './batch.ts';
import { type Job, type JobState, remove } from './jobs.ts';
import { discard, needsArchive, type Signature, save } from './signatures.ts';

const DETAILS: Record<JobState, (job: Job) => string> = {
  ready: () => 'Ready to sign',
  waiting: () => 'Waiting',
  signing: (job) => `Signing, ${job.percent.value}%`,
  cancelled: () => 'Cancelled',
  failed: (job) => job.failure.value,
  'secret key': () => 'This is a secret key. Import it to sign with it.',
  signature: () => 'This is a signature. To add yours to it, add the file that it signs.',
};

export function JobRow({ job }: { job: Job }): JSX.Element {
  const { name, size } = job.file;
  const state = job.state.value;
  return (
    <li class="file" data-state={state}>
      <div>
        <Name text={name} />
        <span class="hint">
          {formatSize(size)} · {DETAILS[state](job)}
        </span>
        {job.addTo.value && (
          <span class="hint">
            Your signature joins those in <Name text={job.addTo.value.name} />
          </span>
        )}
      </div>
      <div class="buttons">
        <JobButtons job={job} />
      </div>
      {state === 'signing' && (
        <progress
          max={100}
          value={job.percent.value}
          aria-label={`Signing ${escapeControls(name)}`}
        />
      )}
    </li>
  );
}

function JobButtons({ job }: { job: Job }): JSX.Element {
  const subject = job.file.name;
  const state = job.state.value;
  if (state === 'waiting' || state === 'signing') {
    return <Button text="Cancel" subject={subject} onPress={() => job.cancel()} />;
  }
  const isHeld = state === 'secret key' || state === 'signature';
  const importIt = async () => (await importKey(keyring, job.file)) && remove(job);
  function join([signature]: File[]): void {
    job.addTo.value = signature;
    job.makeReady();
  }
  return (
    <>
      {state === 'secret key' && (
        <Button text="Import" subject={subject} look="primary" onPress={importIt} />
      )}
      {state !== 'ready' && (
        <Button
          text={isHeld ? 'Sign as a file' : 'Try again'}
          subject={subject}
          onPress={() => job.makeReady()}
        />
      )}
      {!isHeld && <FileButton text="Add to a .p7s" subject={subject} onChosen={join} />}
      <Button text="Remove" subject={subject} onPress={() => remove(job)} />
    </>
  );
}

export function SignatureRow({ signature }: { signature: Signature }): JSX.Element {
  const { name, keyLabel, signers, isStamped, isSaved } = signature;
  return (
    <li class="file" data-state="signed">
      <div>
        <Name text={name} />
        <span class="hint clamped">
          Signed with <Name text={keyLabel} />
        </span>
        <span class="hint">
          {signers > 1 && `${signers} signers · `}
          {isStamped && 'Time-stamped · '}
          {isSaved ? 'Saved' : 'Not saved yet'}
        </span>
      </div>
      <div class="buttons">
        <Button
          text={needsArchive(signature) ? 'Save in a .zip' : 'Save .p7s'}
          subject={name}
          look="primary"
          onPress={() => save([signature])}
        />
        <Button text="Remove" subject={`${name}.p7s`} onPress={() => discard([signature])} />
      </div>
    </li>
  );
}
