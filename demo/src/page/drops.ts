/** Files that are dragged onto the page. */

import { useEffect } from 'preact/hooks';

export interface DropHandlers {
  receive(files: File[], target: Element): void;
  refuse(reason: string): void;
}

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

/** A browser leaves the page to open a file that nothing takes. */
export function ignoreStrayDrops(): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (hasFiles(event)) {
        event.preventDefault();
        (event.dataTransfer as DataTransfer).dropEffect = 'none';
      }
    });
  }
}

/** While the view shows, the whole window takes drops, so that a near miss counts. */
export function useDrops(handlers: DropHandlers): void {
  useEffect(() => {
    const listening = new AbortController();
    const { classList } = document.body;
    const on = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => hasFiles(event) && !document.querySelector('dialog') && act(event),
        { signal: listening.signal },
      );

    on('dragover', ({ dataTransfer }) => {
      (dataTransfer as DataTransfer).dropEffect = 'copy';
      classList.add('dragging');
    });
    on('dragleave', () => classList.remove('dragging'));
    on('drop', ({ dataTransfer, target }) => {
      classList.remove('dragging');
      const { items, files } = dataTransfer as DataTransfer;
      if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
        handlers.refuse('That is a folder. Drop the files in it, or an archive of it.');
      } else {
        handlers.receive([...files], target as Element);
      }
    });
    return () => listening.abort();
  }, [handlers]);
}
