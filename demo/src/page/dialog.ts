/** A modal form that stays open until its work succeeds or the user leaves. */

import { button, type Child, element } from './dom.ts';
import { reasonFor } from './reasons.ts';

interface Question<Result> {
  title: Child[];
  explanation: string;
  fields: HTMLElement[];
  action: string;
  isDestructive?: boolean;
  submit(): Promise<Result>;
}

interface Outcome<Result> {
  result?: Result;
  unseenError?: unknown;
}

/** Gives undefined if the user leaves. It rejects with a failure that came too late to be shown. */
export async function ask<Result>(question: Question<Result>): Promise<Result | undefined> {
  const className = question.isDestructive ? 'primary danger' : 'primary';
  const confirm = element('button', { className }, question.action);
  const cancel = button('Cancel', () => dialog.close());
  const problem = element('p', { className: 'problem', role: 'alert' });
  const form = element(
    'form',
    {},
    element('h2', { id: 'dialog-title' }, ...question.title),
    element('p', { className: 'hint' }, question.explanation),
    ...question.fields,
    problem,
    element('div', { className: 'buttons' }, cancel, confirm),
  );
  const dialog = element('dialog', {}, form);
  dialog.setAttribute('aria-labelledby', 'dialog-title');

  let attempting: Promise<Outcome<Result>> | undefined;

  function setBusy(isBusy: boolean): void {
    confirm.disabled = isBusy;
    cancel.disabled = isBusy;
    confirm.textContent = isBusy ? 'Working…' : question.action;
  }

  async function attempt(): Promise<Outcome<Result>> {
    problem.textContent = '';
    setBusy(true);
    try {
      const result = await question.submit();
      dialog.close();
      return { result };
    } catch (error) {
      if (!dialog.open) {
        return { unseenError: error };
      }
      problem.textContent = reasonFor(error);
      setBusy(false);
      const passphrase = form.querySelector<HTMLInputElement>('[type=password]');
      (passphrase ?? cancel).focus();
      passphrase?.select();
      return {};
    }
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    attempting = attempt();
  });
  dialog.addEventListener('cancel', (event) => {
    if (cancel.disabled) {
      event.preventDefault();
    }
  });
  document.body.append(dialog);
  dialog.showModal();

  await new Promise((resolve) => dialog.addEventListener('close', resolve));
  dialog.remove();
  // Browsers obey a second Escape. It cannot undo work that has begun, so the outcome still counts.
  const outcome = await attempting;
  if (outcome?.unseenError) {
    throw outcome.unseenError;
  }
  return outcome?.result;
}
