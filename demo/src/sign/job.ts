/** One file on its way to being signed, and its row in the list. */

import { signDocument } from 'picnic-pq/document';
import { type DocumentKey, labelOf } from '../keys/dialogs.ts';
import { button, type Child, element } from '../page/dom.ts';
import { download } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';
import { escapeControls, formatSize, nameOf } from '../page/text.ts';

type State = 'ready' | 'waiting' | 'signing' | 'signed' | 'cancelled' | 'failed';

export class Job {
  readonly row: HTMLElement;
  state: State = 'ready';

  private readonly detail = element('span', { className: 'hint' });
  private readonly progress = element('progress');
  private readonly save = element('button', { type: 'button', className: 'primary' });
  private readonly dismiss: HTMLElement;
  private controller = new AbortController();

  constructor(
    private readonly file: File,
    remove: (job: Job) => void,
  ) {
    this.dismiss = button('', ({ detail: clicks }) => {
      // Cancel turns into Remove between the two clicks of a double click.
      const repeatsCancel = this.state === 'cancelled' && clicks > 1;
      if (this.isUnderWay) {
        this.cancel();
      } else if (!repeatsCancel) {
        remove(this);
      }
    });
    this.row = element(
      'li',
      { className: 'file' },
      element('div', {}, nameOf(file.name), this.detail),
      element('div', { className: 'buttons' }, this.save, this.dismiss),
      this.progress,
    );
    this.progress.ariaLabel = `Signing ${escapeControls(file.name)}`;
    this.label(this.save, 'Save .p7s');
    this.show('ready', 'Ready to sign');
  }

  get isUnderWay(): boolean {
    return this.state === 'waiting' || this.state === 'signing';
  }

  enqueue(): void {
    this.controller = new AbortController();
    this.show('waiting', 'Waiting');
  }

  /** Does nothing if it was cancelled while it waited. */
  async sign(signer: DocumentKey): Promise<void> {
    const { signal } = this.controller;
    if (signal.aborted) {
      return;
    }
    this.progress.value = 0;
    this.show('signing', 'Signing');
    try {
      const onProgress = ({ done }: { done: number }) => this.showProgress(done);
      const signature = await signDocument(this.file, { signer, signal, onProgress });
      signal.throwIfAborted();
      this.save.onclick = () => download(`${this.file.name}.p7s`, signature);
      this.show('signed', 'Signed with ', nameOf(labelOf(signer)));
    } catch (error) {
      if (!signal.aborted) {
        this.show('failed', reasonFor(error));
      }
    }
  }

  private cancel(): void {
    this.controller.abort();
    this.show('cancelled', 'Cancelled');
  }

  private showProgress(done: number): void {
    const fraction = Math.floor((100 * done) / (this.file.size || 1)) / 100;
    if (fraction !== this.progress.value && this.state === 'signing') {
      this.progress.value = fraction;
      this.show('signing', `Signing, ${Math.round(100 * fraction)}%`);
    }
  }

  private show(state: State, ...detail: Child[]): void {
    this.state = state;
    this.row.dataset.state = state;
    this.detail.replaceChildren(`${formatSize(this.file.size)} · `, ...detail);
    this.progress.hidden = state !== 'signing';
    this.save.hidden = state !== 'signed';
    this.label(this.dismiss, this.isUnderWay ? 'Cancel' : 'Remove');
  }

  private label(control: HTMLElement, text: string): void {
    // A text node that is replaced between press and release would swallow the click.
    if (control.textContent !== text) {
      control.textContent = text;
      control.ariaLabel = `${text}: ${escapeControls(this.file.name)}`;
    }
  }
}
