import { escapeControls } from '../src/page/text.ts';
import type { Verdict } from './protocol.ts';

const TITLES: Record<Verdict['outcome'], string> = {
  valid: 'Signed by the pinned key',
  refused: 'Refused',
  unchecked: 'Not checked',
};

const form = document.querySelector('form') as HTMLFormElement;
const input = document.querySelector('textarea') as HTMLTextAreaElement;
const output = document.querySelector('output') as HTMLOutputElement;

input.value = SAMPLE;

// A verdict must never stand beside other text than it was given for.
input.addEventListener('input', () => output.replaceChildren());

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const json = input.value;
  const verdict = await chrome.runtime
    .sendMessage(json)
    .catch((error): Verdict => ({ outcome: 'unchecked', reason: String(error) }));
  if (input.value === json) {
    show(verdict);
  }
});

function show(verdict: Verdict): void {
  const title = line('strong', TITLES[verdict.outcome]);
  output.className = verdict.outcome;
  if (verdict.outcome === 'valid') {
    output.replaceChildren(
      title,
      // A bidirectional control could make signed text read as something else.
      line('samp', escapeControls(verdict.transaction)),
      line('small', `Fingerprint ${verdict.signer}`),
    );
  } else {
    output.replaceChildren(title, line('span', verdict.reason));
  }
}

function line(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}
