import { filesUnder, matchesOf, proseOf, read } from './pages.ts';

function matchesUnder(folder: string, pattern: RegExp): string[] {
  return filesUnder(folder).flatMap((file) => matchesOf(read(file), pattern));
}

describe('the index of error codes', () => {
  // Only a row with both a cause and a cure counts.
  const listed = matchesOf(
    proseOf('docs/reference/errors.md'),
    /^\| `(E\w+)` \| [^|]+ \| [^|]+ \|$/gm,
  );

  test("has each of the package's codes once, and no other", () => {
    const codes = new Set(matchesUnder('ts/src', /'(ERR_[A-Z0-9_]+)'/g));
    // Node's, which the command catches.
    codes.delete('ERR_ACCESS_DENIED');
    expect(listed.filter((code) => code.startsWith('ERR_')).sort()).toEqual([...codes].sort());
  });

  test("has the system's codes that the command raises itself", () => {
    const raised = matchesUnder('ts/src/command', /new Failure\(\s*'(E[A-Z]+)'/g);
    expect(raised).not.toEqual([]);
    expect(listed).toEqual(expect.arrayContaining(raised));
  });

  test("has only those of the system's codes that the command knows", () => {
    const known = matchesUnder('ts/src/command', /'(E[A-Z]+)'/g);
    expect(known).toEqual(expect.arrayContaining(listed.filter((code) => !code.includes('_'))));
  });
});

test('the table of subcommands has a row for each file that defines one, and no other', () => {
  const [, table] = proseOf('docs/reference/command.md').split(/^## /m);
  const listed = matchesOf(table, /^\| `([a-z -]+)` \|/gm);
  const files = listed.map((name) => `ts/src/command/commands/${name.replaceAll(' ', '-')}.ts`);
  expect(files.sort()).toEqual(filesUnder('ts/src/command/commands').sort());
});

test('the TLS guide says how to log in to PostgreSQL', () => {
  expect(read('docs/guides/tls.md')).toMatch(/PostgreSQL[^#]*`channel_binding=disable`/);
});
