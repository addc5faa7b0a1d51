import { type Signal, signal } from '@preact/signals';

/** A tab keeps its own value over a reload, whatever other tabs choose. A new tab gets the latest. */
export function setting(name: string): Signal<string> {
  const key = `picnic-pq app: ${name}`;
  const value = signal('');
  try {
    value.value = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '';
    value.subscribe((text) => {
      sessionStorage.setItem(key, text);
      localStorage.setItem(key, text);
    });
  } catch {
    // Where storage is blocked, the value lasts as long as the page.
  }
  return value;
}
