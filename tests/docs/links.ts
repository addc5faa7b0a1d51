/** Where a page's links lead. */

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { matchesOf, proseOf } from './pages.ts';

/** The anchors that GitHub gives a page's headings. It numbers those that repeat. */
function anchorsOf(page: string): string[] {
  const names = matchesOf(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name}-${earlier}`;
  });
}

/** A page's relative links, as paths with any anchor. */
export function linksOf(page: string): string[] {
  const prose = proseOf(page);
  return [...matchesOf(prose, /\]\(([^)\s]+)/g), ...matchesOf(prose, /^\[[^\]]+\]: +(\S+)/gm)]
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => (link.startsWith('#') ? page + link : join(dirname(page), link)));
}

export function isDead(link: string): boolean {
  const [path, anchor] = link.split('#');
  return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}
