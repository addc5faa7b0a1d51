import { isDead, linksOf } from './links.ts';
import { filesUnder, matchesOf, pages, proseOf, read } from './pages.ts';

const INDEX = 'docs/README.md';
const API_INDEX = 'docs/api/README.md';
const FORMAT = 'docs/internals/format.md';

const sources = filesUnder('.').filter((path) => /\.([cm]?[jt]s|[ch]|sh|rs|java|py)$/.test(path));

/** What the sources cite, across the line ends of a comment. Finding nothing is a failure. */
function citations(pattern: RegExp): { file: string; cited: string }[] {
  const found = sources.flatMap((file) => {
    const text = read(file).replace(/\n\s*(\*|\/\/) /g, ' ');
    return matchesOf(text, pattern).map((cited) => ({ file, cited }));
  });
  expect(found).not.toEqual([]);
  return found;
}

test.each(pages)('the links of %s lead somewhere', (page) => {
  expect(linksOf(page).filter(isDead)).toEqual([]);
});

test('the index lists every page', () => {
  const listed = [INDEX, API_INDEX].flatMap(linksOf);
  const unlisted = pages.filter((page) => page.startsWith('docs/') && !listed.includes(page));
  expect(unlisted).toEqual([INDEX]);
});

test('the pages that the source names exist', () => {
  const paths = citations(
    /(?<![\w/-])(?:\.\.\/)*(docs\/[\w/-]+\.(?:md|svg|png|mjs)\b(?:#[\w-]+)?)/g,
  );
  expect(paths.filter(({ cited }) => isDead(cited))).toEqual([]);
});

test('the sections of the format that the source cites exist', () => {
  const sections = matchesOf(proseOf(FORMAT), /^## (\d+)\. /gm);
  const dead = citations(/format\.md, sections? (\d+(?:(?:,| and| to) \d+)*)/g).filter(
    ({ cited }) => matchesOf(cited, /(\d+)/g).some((number) => !sections.includes(number)),
  );
  expect(dead).toEqual([]);
});
