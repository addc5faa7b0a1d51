/** Sign: the user's keys, the files to sign, and the signatures that were made. */

import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { KeyPanel } from '../keys/panel.tsx';
import { certificateOf } from '../keys/papers.ts';
import { labelOf } from '../keys/vault.ts';
import { Button, Card, DropZone, Problem } from '../page/controls.tsx';
import { type DropHandlers, useDrops } from '../page/drops.ts';
import { Name } from '../page/labels.tsx';
import { count } from '../page/text.ts';
import { Retry } from '../storage/retry.tsx';
import { isBusy, keyring, signReadyFiles, status } from './batch.ts';
import { add, jobs, jobsThatAre } from './jobs.ts';
import { JobRow, SignatureRow } from './rows.tsx';
import { discard, kept, save, signatures, unkept } from './signatures.ts';
import { askToStamp, unstamped } from './stamps.tsx';

const refusal = signal('');

const drops: DropHandlers = {
  receive,
  refuse(reason) {
    refusal.value = reason;
  },
};

async function receive(files: File[]): Promise<void> {
  refusal.value = '';
  await add(files);
  if (!isBusy.value) {
    status.value = `${count(files.length, 'file')} added.`;
  }
}

export function SignView(): JSX.Element {
  useDrops(drops);
  return (
    <>
      <p class="lead">
        Make a post-quantum signature for a file of any size. Send it along with the file.
      </p>
      <div class="columns">
        <KeyPanel title="Your keys" keyring={keyring} />
        <div class="stack">
          <Files />
          <Signatures />
        </div>
      </div>
    </>
  );
}

function Files(): JSX.Element {
  const ready = jobsThatAre('ready').length;
  const key = keyring.picked.value;
  return (
    <Card title="Files">
      <DropZone
        text="Drop files here, or choose them"
        hint="They are never uploaded. If others have signed one, add its .p7s too."
        onChosen={receive}
      />
      <Problem text={refusal.value} />
      <ul id="jobs" class="rows">
        {jobs.value.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
      {key && ready > 0 && (
        <p class="hint clamped">
          With <Name text={labelOf(key)} />
          {certificateOf(key) && ' and its certificate'}
        </p>
      )}
      <div class="card-foot">
        <p role="status">{status}</p>
        <Button
          text={ready > 0 ? `Sign ${count(ready, 'file')}` : 'Sign'}
          look="primary"
          isUnavailable={isBusy.value || ready === 0}
          onPress={signReadyFiles}
        />
      </div>
    </Card>
  );
}

function Signatures(): JSX.Element | null {
  const all = signatures.value;
  const saved = all.filter(({ isSaved }) => isSaved);
  if (all.length === 0 && !kept.problem.value) {
    return null;
  }
  const actions = (
    <>
      {unstamped().length > 0 && <Button text="Time-stamp" onPress={askToStamp} />}
      {all.length > 1 && <Button text="Save all" onPress={() => save(all)} />}
      {saved.length > 1 && <Button text="Remove saved" onPress={() => discard(saved)} />}
    </>
  );
  return (
    <Card title="Signatures" actions={actions}>
      <Retry sources={[kept]} />
      {unkept.value.length > 0 && (
        <p class="notice">The browser could not store all of these. Save them before you leave.</p>
      )}
      <ul id="signatures" class="rows">
        {all.map((signature) => (
          <SignatureRow key={signature.id} signature={signature} />
        ))}
      </ul>
    </Card>
  );
}
