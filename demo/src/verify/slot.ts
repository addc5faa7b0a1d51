/** The row that shows which file plays a role, and lets the user overrule that. */

import { button, element } from '../page/dom.ts';
import { onChosen } from '../page/files.ts';
import { formatSize, nameOf } from '../page/text.ts';
import type { Role } from './roles.ts';

const WORDS: Record<Role, { title: string; hint: string }> = {
  document: { title: 'Document', hint: 'Any file, of any size' },
  signature: { title: 'Signature', hint: 'Usually ends in .p7s' },
  key: { title: 'Key or root', hint: 'One that you have reason to trust' },
};

export interface Slot {
  readonly row: HTMLElement;
  show(file: File | undefined): void;
}

export function createSlot(role: Role, put: (file: File | undefined) => void): Slot {
  const { title, hint } = WORDS[role];
  const input = element('input', { type: 'file', hidden: true });
  const contents = element('div');
  const choose = button('Choose', () => input.click());
  const remove = button('Remove', () => {
    choose.focus();
    put(undefined);
  });
  choose.ariaLabel = `Choose: ${title}`;
  remove.ariaLabel = `Remove: ${title}`;
  onChosen(input, ([file]) => put(file));

  const row = element(
    'li',
    { className: 'file', id: `${role}-slot` },
    element('div', {}, element('span', { className: 'role' }, title), contents),
    element('div', { className: 'buttons' }, remove, choose, input),
  );
  return {
    row,
    show(file) {
      const detail = element('span', { className: 'hint' }, file ? formatSize(file.size) : hint);
      contents.replaceChildren(file ? nameOf(file.name) : '', detail);
      remove.hidden = !file;
    },
  };
}
