/** Trusted: the people, authorities and time-stamp services that Verify accepts. */

import { crlToPem, readCrl } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { merge } from '../authority/revoking.tsx';
import { stored } from '../keys/vault.ts';
import { Note } from '../page/area.tsx';
import { Button, DropZone, Row } from '../page/controls.tsx';
import { stemOf } from '../page/files.ts';
import { Name } from '../page/labels.tsx';
import { Menu } from '../page/menu.tsx';
import { shortName } from '../page/names.ts';
import { reasonFor } from '../page/reasons.ts';
import { formatDate } from '../page/text.ts';
import { Retry } from '../storage/retry.tsx';
import { type Anchor, readOffering } from './anchors.ts';
import { askToDistrust, askToRemoveCrls, askToRename, askToTrust } from './dialogs.tsx';
import type { Party } from './party.ts';
import { AnchorSummary } from './summary.tsx';
import { addCrl, ownParties, trusted } from './trusted.ts';

/** CRLs come last, since their authority may be among the files. One bad file stops no other. */
async function receive(files: File[]): Promise<Note | undefined> {
  const notes: string[] = [];
  const problems: string[] = [];
  const crlFiles: [File, Uint8Array][] = [];
  const blame = (file: File) => (error: unknown) =>
    problems.push(`${file.name}: ${reasonFor(error)}`);
  async function takeAnchors(file: File): Promise<void> {
    const { choices, crls } = await readOffering(file);
    const note =
      choices.length > 0 ? await askToTrust(choices, suggestedName(choices, file)) : undefined;
    notes.push(...(note ? [note.text] : []));
    if (crls) {
      crlFiles.push([file, crls]);
    }
  }
  for (const file of files) {
    await takeAnchors(file).catch(blame(file));
  }
  for (const [file, contents] of crlFiles) {
    await takeCrl(file, contents).then((text) => notes.push(text), blame(file));
  }
  if (problems.length > 0) {
    throw new Error([...problems, ...notes].join(' '));
  }
  return notes.length > 0 ? new Note(notes.join(' ')) : undefined;
}

function suggestedName([[{ subject }]]: Anchor[][], file: File): string {
  return subject ? shortName(subject) : stemOf(file);
}

/** Says what became of it. */
async function takeCrl(file: File, contents: Uint8Array): Promise<string> {
  const signers = await addCrl(crlToPem(contents));
  const own = signers.find(({ isOwn }) => isOwn)?.anchors[0].fingerprint;
  const key = stored.keys.value.find(({ fingerprint }) => fingerprint === own);
  if (key) {
    return `It is your own authority's. ${(await merge(key, file)).text}`;
  }
  const [{ name, lists }] = signers;
  const { thisUpdate } = readCrl(contents);
  const isOlder = lists.some((list) => readCrl(list).thisUpdate > thisUpdate);
  return `Added a revocation list (CRL) of “${name}”.${isOlder ? ' You have a newer one already.' : ''}`;
}

export function TrustedView(): JSX.Element {
  const rows = [...(trusted.rows.value ?? [])].sort(([, a], [, b]) => a.name.localeCompare(b.name));
  return (
    <div class="card">
      <DropZone
        text="Add a file"
        look="primary"
        hint="Or drop a public key (.pub), a certificate (.crt) or a revocation list (CRL, .crl)."
        onChosen={receive}
      />
      <Retry sources={[trusted]} />
      {trusted.rows.value && rows.length + ownParties.value.length === 0 && (
        <p class="empty">
          Nobody yet. Verify accepts those whom you add here, under your names for them.
        </p>
      )}
      <ul class="rows">
        {rows.map(([id, party]) => (
          <PartyRow key={id} id={id} party={party} />
        ))}
        {ownParties.value.map((party) => (
          <PartyRow key={party.anchors[0].pem} party={party} />
        ))}
      </ul>
    </div>
  );
}

function kindOf({ role, anchors, isOwn }: Party): string {
  if (role === 'time-stamps') {
    return 'Time-stamps';
  }
  if (anchors.some(({ kind }) => kind === 'root')) {
    return isOwn ? 'Your authority' : 'Authority';
  }
  return isOwn ? 'Your key' : 'Person';
}

function PartyRow({ id, party }: { id?: string; party: Party }): JSX.Element {
  const { name, anchors, lists } = party;
  const menu = id && (
    <Menu subject={name}>
      <Button text="Rename" onPress={() => askToRename(id, party)} />
      {lists.length > 0 && (
        <Button text="Remove its CRLs" onPress={() => askToRemoveCrls(id, party)} />
      )}
      <Button text="Stop trusting" look="danger" onPress={() => askToDistrust(id, party)} />
    </Menu>
  );
  return (
    <Row buttons={menu}>
      <Name text={name} /> <span class="badge">{kindOf(party)}</span>
      {anchors.some(({ kind }) => kind === 'root') && <CrlSummary pems={lists} />}
      <details>
        <summary>Fingerprint</summary>
        <AnchorSummary anchors={anchors} />
      </details>
    </Row>
  );
}

function CrlSummary({ pems }: { pems: string[] }): JSX.Element {
  const crls = useMemo(() => pems.map((pem) => readCrl(pem)), [pems]);
  if (crls.length === 0) {
    return <span class="hint">No revocation list (CRL)</span>;
  }
  const revoked = new Set(
    crls.flatMap((crl) => crl.revoked.map(({ serialNumber }) => serialNumber)),
  );
  const [{ nextUpdate }] = [...crls].sort(
    (a, b) => b.thisUpdate.getTime() - a.thisUpdate.getTime(),
  );
  return (
    <span class="hint">
      {revoked.size} revoked ·{' '}
      {nextUpdate && nextUpdate > new Date() ? (
        `Revocation list (CRL) current until ${formatDate(nextUpdate)}`
      ) : (
        <strong class="warning">The revocation list (CRL) is out of date. Ask for a new one</strong>
      )}
    </span>
  );
}
