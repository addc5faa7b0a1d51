/** Shows the view that the address names, and starts each at its first showing. */

import { byId } from './dom.ts';

export function startNavigation(views: Record<string, (view: HTMLElement) => void>): void {
  const names = Object.keys(views);
  const started = new Set<string>();

  function show(): void {
    const current = names.find((name) => `#${name}` === location.hash) ?? names[0];
    for (const name of names) {
      byId(`${name}-view`).hidden = name !== current;
    }
    for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
      link.ariaCurrent = link.hash === `#${current}` ? 'page' : null;
    }
    const view = byId(`${current}-view`);
    document.title = `${view.querySelector('h1')?.textContent} · picnic-pq`;
    if (!started.has(current)) {
      started.add(current);
      views[current](view);
    }
  }

  addEventListener('hashchange', show);
  show();
}
