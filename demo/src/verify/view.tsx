/** Verify: the files, and a verdict that is always about what is shown beside it. */

import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { papers } from '../keys/papers.ts';
import { Button, Card, DropZone } from '../page/controls.tsx';
import { type DropHandlers, useDrops } from '../page/drops.ts';
import { Retry } from '../storage/retry.tsx';
import { trusted } from '../trust/trusted.ts';
import { VerdictCard } from './card.tsx';
import type { KeyFile } from './inputs.ts';
import type { Role } from './roles.ts';
import { KeySummary, Rows } from './rows.tsx';
import { place, sort } from './sort.ts';
import { change, inputs, keepChecking, startOver } from './state.ts';

const receive = (files: File[]) => change((now) => sort(files, now));

const drops: DropHandlers = {
  receive(files, target) {
    const role = target.closest<HTMLElement>('[data-part]')?.dataset.part as Role | undefined;
    change((now) => (role ? place(role, files, now) : sort(files, now)));
  },
  refuse: (reason) => change(() => ({ notices: [reason] })),
};

export function VerifyView(): JSX.Element {
  useDrops(drops);
  useLayoutEffect(keepChecking, []);
  const { offers, notices } = inputs.value;
  return (
    <>
      <p class="lead">Check who signed a document, and that it has not changed since.</p>
      <div class="columns">
        <Card title="Files" actions={<Button text="Start over" onPress={startOver} />}>
          <DropZone
            text="Drop the files here, or choose them"
            hint="In any order, together or one by one."
            onChosen={receive}
          />
          <Retry sources={[trusted, papers]} />
          {notices.length > 0 && <Notices notices={notices} />}
          {offers.map((offer, at) => (
            <Offer key={at} offer={offer} />
          ))}
          <Rows inputs={inputs.value} />
        </Card>
        <VerdictCard />
      </div>
    </>
  );
}

function Notices({ notices }: { notices: string[] }): JSX.Element {
  return (
    <div class="notice file" role="alert">
      <p>{notices.join(' ')}</p>
      <Button text="Dismiss" onPress={() => change(() => ({ notices: [] }))} />
    </div>
  );
}

function Offer({ offer }: { offer: KeyFile }): JSX.Element {
  const take = () => change(() => ({ key: offer, offers: [] }));
  const refuse = () =>
    change(({ offers }) => ({ offers: offers.filter((each) => each !== offer) }));
  return (
    <div class="notice part offer" role="alert">
      <p>This file was not used: whoever sends a document could send a key that vouches for it.</p>
      <div>
        <KeySummary file={offer} />
      </div>
      <div class="buttons">
        {!offer.problem && <Button text="Use it" subject={offer.name} onPress={take} />}
        <Button text="Leave it out" subject={offer.name} onPress={refuse} />
      </div>
    </div>
  );
}
