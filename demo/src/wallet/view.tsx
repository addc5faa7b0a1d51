/** Wallet: signed payments, which the user can tamper with. */

import { fingerprint } from 'picnic-pq';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button, Card, useAttempt } from '../page/controls.tsx';
import { Field } from '../page/fields.tsx';
import { Name } from '../page/labels.tsx';
import { shortFingerprint } from '../page/text.ts';
import { type Entry, edit, entries, method, receive } from './inbox.ts';
import { CONTEXT } from './payment.ts';

const BADGES = {
  checking: { look: 'badge', text: 'Checking' },
  valid: { look: 'badge good', text: 'Valid' },
  invalid: { look: 'badge bad', text: 'Invalid' },
};

export function WalletView(): JSX.Element {
  return (
    <>
      <p class="lead">
        These made-up payments were just signed for the context <code>{CONTEXT}</code>. Edit one,
        and its signature no longer holds.
      </p>
      <Card>
        <Inbox />
      </Card>
    </>
  );
}

function Inbox(): JSX.Element {
  const attempt = useAttempt();
  useEffect(() => {
    if (entries.value.length === 0) {
      attempt(receive);
    }
  }, []);
  const valid = entries.value.filter(({ state }) => state === 'valid');
  return (
    <>
      <div class="card-head">
        <p role="status">
          <strong>
            {method.value ? `${valid.length} of ${entries.value.length} valid` : 'Loading…'}
          </strong>
          <span class="hint">{method.value}</span>
        </p>
        <Button text="Receive more" onPress={receive} />
      </div>
      <ul id="inbox" class="rows">
        {entries.value.map((entry) => (
          <li key={entry.payment.number}>
            <PaymentRow entry={entry} />
          </li>
        ))}
      </ul>
    </>
  );
}

function PaymentRow({ entry }: { entry: Entry }): JSX.Element {
  const attempt = useAttempt();
  const { signed, payment, state } = entry;
  const isEdited = payment.memo !== signed.payment.memo || payment.amount !== signed.payment.amount;
  const editor = (field: 'memo' | 'amount') => (event: Event) =>
    attempt(() => edit(entry, { ...payment, [field]: (event.target as HTMLInputElement).value }));
  return (
    <fieldset class="payment" aria-label={`Payment ${payment.number}`} data-state={state}>
      <div>
        <Name text={payment.sender} />
        <span class="hint">Key {shortFingerprint(fingerprint(signed.publicKey))}</span>
      </div>
      <Field label="For">
        <input type="text" value={payment.memo} onInput={editor('memo')} />
      </Field>
      <Field label="Amount">
        <input type="text" inputMode="decimal" value={payment.amount} onInput={editor('amount')} />
      </Field>
      <div class="buttons">
        {isEdited && <Button text="Undo" onPress={() => edit(entry, signed.payment)} />}
        <span class={BADGES[state].look}>{BADGES[state].text}</span>
      </div>
    </fieldset>
  );
}
