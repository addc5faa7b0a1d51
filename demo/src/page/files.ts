/** Files into the page, and out of it. */

import { element } from './dom.ts';
import { toFileName } from './text.ts';

/** The package reads no key, certificate or signature that is larger. */
export const MAX_ENCODED_BYTES = 16 * 2 ** 20;

const DOWNLOAD_MILLISECONDS = 60_000;

type Receiver = (files: File[]) => void;

export function onChosen(input: HTMLInputElement, receive: Receiver): void {
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input.value = '';
    if (files.length > 0) {
      receive(files);
    }
  });
}

/** A browser leaves the page to open a file that nothing takes. Call this before `onDropped`. */
export function ignoreStrayDrops(): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      const isForInput = event.target instanceof HTMLInputElement && event.target.type === 'file';
      if (event.dataTransfer?.types.includes('Files') && !isForInput) {
        event.preventDefault();
        event.dataTransfer.dropEffect = 'none';
      }
    });
  }
}

/** While the view shows, the whole window takes drops, so that a near miss counts. */
export function onDropped(
  view: HTMLElement,
  receive: Receiver,
  refuse: (reason: string) => void,
): void {
  const isForView = (event: DragEvent) =>
    !view.hidden &&
    !document.querySelector('dialog') &&
    event.dataTransfer?.types.includes('Files');

  addEventListener('dragover', (event) => {
    if (isForView(event)) {
      event.preventDefault();
      (event.dataTransfer as DataTransfer).dropEffect = 'copy';
      view.classList.add('dragging');
    }
  });
  addEventListener('dragleave', () => view.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    if (!isForView(event)) {
      return;
    }
    event.preventDefault();
    view.classList.remove('dragging');
    const { items, files } = event.dataTransfer as DataTransfer;
    if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      refuse('That is a folder. Drop the files in it, or an archive of it.');
    } else {
      receive([...files]);
    }
  });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  element('a', { href, download: toFileName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
