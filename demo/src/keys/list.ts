/** The stored keys, as a group of radio buttons. */

import type { ListedKey } from 'picnic-pq/vault';
import { byId, element } from '../page/dom.ts';
import { fingerprintOf, nameOf } from '../page/text.ts';
import { labelOf } from './dialogs.ts';

export function showKeys(keys: ListedKey[], picked: ListedKey | undefined): void {
  const list = byId('keys');
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...keys.map((key) => keyChoice(key, key === picked)));
  if (hadFocus) {
    list.querySelector<HTMLElement>(':checked')?.focus();
  }
  list.hidden = keys.length === 0;
  byId('key-actions').hidden = !picked;
  byId('no-keys').hidden = keys.length > 0;
  byId('lock-key').textContent = picked?.locked ? 'Unlock' : 'Lock';
}

function keyChoice(key: ListedKey, checked: boolean): HTMLElement {
  const made = key.createdAt.toLocaleDateString(undefined, { dateStyle: 'medium' });
  const state = key.locked
    ? element('span', { className: 'badge' }, 'Locked')
    : element('span', { className: 'badge good' }, 'Unlocked');
  return element(
    'label',
    { className: 'key' },
    element('input', { type: 'radio', name: 'key', value: key.fingerprint, checked }),
    nameOf(labelOf(key)),
    state,
    element('span', { className: 'hint' }, `${key.set} · ${made}`),
    fingerprintOf(key.fingerprint),
  );
}
