import { findRemovals, readVerifiers } from './removals.ts';

const sources = readVerifiers();

test('every form of rejection is in the verifiers, and removing one changes only its line', () => {
  const removals = findRemovals(sources);
  expect(removals).not.toEqual([]);
  for (const { file, place, changedSource } of removals) {
    const original = sources.get(file).split('\n');
    const changedPlaces = changedSource
      .split('\n')
      .flatMap((line, at) => (line === original[at] ? [] : [`${file}:${at + 1}`]));
    expect(changedPlaces).toEqual([place]);
  }
});

test('a form that was reworded is an error', () => {
  const reworded = [...sources].map(([file, text]) => [file, text.replaceAll('all_match', 'ok')]);
  expect(() => findRemovals(new Map(reworded))).toThrow(/written as "return all_match"/);
});
