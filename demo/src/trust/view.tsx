/** Trusted: the people, roots and time-stamp authorities that Verify accepts. */

import type { JSX } from 'preact';
import { Button, Card, FileButton } from '../page/controls.tsx';
import { Name } from '../page/labels.tsx';
import { Retry } from '../storage/retry.tsx';
import { askToDistrust, askToRemoveList, askToRename, askToTrust } from './dialogs.tsx';
import { ListSummary } from './list-summary.tsx';
import type { Party } from './party.ts';
import { AnchorSummary } from './summary.tsx';
import { addList, trusted } from './trusted.ts';

const WORDS = {
  signatures: {
    title: 'People and roots',
    add: 'Add a key or root',
    none: "Nobody yet. Add someone's .pub file, or the .crt file of an authority.",
  },
  'time-stamps': {
    title: 'Time-stamp authorities',
    add: 'Add an authority',
    none: "None yet. Without an authority's root certificate, its stamps are not checked.",
  },
};

export function TrustedView(): JSX.Element {
  return (
    <>
      <p class="lead">Verify checks signatures against this list, and uses your names for them.</p>
      <div class="columns">
        <Parties trustedFor="signatures" />
        <Parties trustedFor="time-stamps" />
      </div>
    </>
  );
}

function Parties({ trustedFor }: { trustedFor: Party['role'] }): JSX.Element {
  const { title, add, none } = WORDS[trustedFor];
  const rows = [...(trusted.rows.value ?? [])]
    .filter(([, { role }]) => role === trustedFor)
    .sort(([, a], [, b]) => a.name.localeCompare(b.name));
  const action = <FileButton text={add} onChosen={([file]) => askToTrust(file, trustedFor)} />;
  return (
    <Card title={title} actions={action}>
      <Retry sources={[trusted]} />
      {trusted.rows.value && rows.length === 0 && <p class="empty">{none}</p>}
      <ul class="rows">
        {rows.map(([id, party]) => (
          <PartyRow key={id} id={id} party={party} />
        ))}
      </ul>
    </Card>
  );
}

function PartyRow({ id, party }: { id: string; party: Party }): JSX.Element {
  const { name, role, anchors, lists } = party;
  const takesLists = role === 'signatures' && anchors.some(({ kind }) => kind === 'root');
  return (
    <li class="part">
      <Name text={name} />
      <AnchorSummary anchors={anchors} />
      {takesLists && lists.length === 0 && <p class="hint">It has no revocation list here.</p>}
      {lists.map((list) => (
        <div key={list} class="file">
          <ListSummary pem={list} />
          <Button text="Remove list" subject={name} onPress={() => askToRemoveList(id, list)} />
        </div>
      ))}
      <div class="buttons">
        {takesLists && (
          <FileButton text="Add a list" subject={name} onChosen={([file]) => addList(id, file)} />
        )}
        <Button text="Rename" subject={name} onPress={() => askToRename(id, party)} />
        <Button
          text="Remove"
          subject={name}
          look="danger"
          onPress={() => askToDistrust(id, party)}
        />
      </div>
    </li>
  );
}
