/** One payment in the inbox, which the user can edit. */

import { fingerprint } from 'picnic-pq';
import type { SignedMessage } from 'picnic-pq/pool';
import { button, element, field } from '../page/dom.ts';
import { nameOf } from '../page/text.ts';
import { encodePayment, type SignedPayment } from './payment.ts';

const BADGES = {
  checking: { className: 'badge', textContent: 'Checking' },
  valid: { className: 'badge good', textContent: 'Valid' },
  invalid: { className: 'badge bad', textContent: 'Invalid' },
};

export interface Entry {
  readonly row: HTMLElement;
  /** The payment as it now reads, with the signature that it came with. */
  read(): SignedMessage;
  show(state: keyof typeof BADGES): void;
}

export function createEntry(signed: SignedPayment, onEdit: () => void): Entry {
  const { payment, signature, publicKey } = signed;
  const memo = element('input', { type: 'text', value: payment.memo });
  const amount = element('input', { type: 'text', inputMode: 'decimal', value: payment.amount });
  const badge = element('span');
  const undo = button('Undo', () => {
    memo.value = payment.memo;
    amount.value = payment.amount;
    amount.focus();
    edited();
  });
  undo.hidden = true;

  const keyHint = `Key ${fingerprint(publicKey).slice(0, 8)}`;
  const group = element(
    'div',
    { className: 'payment', role: 'group', ariaLabel: `Payment ${payment.number}` },
    element('div', {}, nameOf(payment.sender), element('span', { className: 'hint' }, keyHint)),
    field('For', memo),
    field('Amount', amount),
    element('div', { className: 'buttons' }, undo, badge),
  );

  function show(state: keyof typeof BADGES): void {
    group.dataset.state = state;
    Object.assign(badge, BADGES[state]);
  }

  function edited(): void {
    undo.hidden = memo.value === payment.memo && amount.value === payment.amount;
    show('checking');
    onEdit();
  }

  group.addEventListener('input', edited);
  show('checking');
  return {
    row: element('li', {}, group),
    show,
    read() {
      const message = encodePayment({ ...payment, memo: memo.value, amount: amount.value });
      return { message, signature, publicKey };
    },
  };
}
