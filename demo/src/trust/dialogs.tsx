/** What the user is asked about those whom they trust. */

import { ask } from '../page/dialog.tsx';
import { TextField, textOf } from '../page/fields.tsx';
import { stemOf } from '../page/files.ts';
import { Name, titleOf } from '../page/labels.tsx';
import { readAnchors } from './anchors.ts';
import type { Party } from './party.ts';
import { AnchorSummary } from './summary.tsx';
import { changeParty, trust, trusted } from './trusted.ts';

export async function askToTrust(file: File, role: Party['role']): Promise<void> {
  const anchors = await readAnchors(file);
  if (role === 'time-stamps' && anchors.some(({ kind }) => kind === 'key')) {
    throw new Error(
      'A time-stamp authority is trusted by its root certificate, not by a bare key.',
    );
  }
  await ask({
    title: (
      <>
        Trust <Name text={file.name} /> for {role}
      </>
    ),
    explanation:
      'Anyone can send a file under any name. First compare the fingerprint with one that its ' +
      'owner gave you by another route, such as a call.',
    fields: (
      <>
        <AnchorSummary anchors={anchors} />
        <TextField label="Your name for it" name="name" initial={stemOf(file)} />
      </>
    ),
    action: 'Trust it',
    submit: (form) => trust({ name: textOf(form, 'name'), role, anchors, lists: [] }),
  });
}

export function askToRename(id: string, { name }: Party): Promise<void> {
  return ask({
    title: titleOf('Rename', name),
    explanation: 'Verdicts use this name.',
    fields: <TextField label="Your name for it" name="name" initial={name} />,
    action: 'Set name',
    submit: (form) => changeParty(id, () => ({ name: textOf(form, 'name') })),
  });
}

export function askToDistrust(id: string, { name }: Party): Promise<void> {
  return ask({
    title: titleOf('Stop trusting', name),
    explanation: 'To trust it again, you will need its file.',
    action: 'Stop trusting',
    isDestructive: true,
    submit: () => trusted.delete([id]),
  });
}

export function askToRemoveList(id: string, list: string): Promise<void> {
  return ask({
    title: 'Remove the revocation list',
    explanation: 'The certificates that it revokes may then be accepted.',
    action: 'Remove it',
    isDestructive: true,
    submit: () =>
      changeParty(id, ({ lists }) => ({ lists: lists.filter((each) => each !== list) })),
  });
}
