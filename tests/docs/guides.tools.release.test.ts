import { mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, run } from '../packaging/support/project.ts';
import { createAuthority } from '../support/authority.ts';
import { describeWith, describeWithTool } from '../support/prerequisites.ts';
import { NODE_24, OPENSSL, TLS_PROGRAMS } from '../tls/support/programs.ts';
import { examplesOf, pages, read } from './pages.ts';

/** A page's examples in one language, joined in order into a file in a new folder. */
function extract(page: string, language: string, file: string): string {
  const folder = mkdtempSync(inConsumer('guide-'));
  writeFileSync(join(folder, file), examplesOf(page, language).join('\n'));
  return folder;
}

/** The examples in docs/api are programs of their own, which the test of the exports runs. */
const pagesWithCode = pages.filter(
  (page) => !page.startsWith('docs/api/') && examplesOf(page, 'js').length > 0,
);

/** The other shell examples install, build or measure. */
const pagesWithCommands = pages.filter((page) =>
  examplesOf(page, 'sh').some((code) => /^picnic-pq /m.test(code)),
);

const TLS_PAGE = 'docs/guides/tls.md';

const needsAuthority = (page: string) => read(page).includes('TSA_URL');

function testExamples(pagesToRun: string[], runPage: (page: string) => void): void {
  test.each(pagesToRun.filter((page) => !needsAuthority(page)))('of %s run', (page) => {
    expect(() => runPage(page)).not.toThrow();
  });

  if (!pagesToRun.some(needsAuthority)) {
    return;
  }
  describeWithTool('openssl', 'with a time-stamping authority', () => {
    test.each(pagesToRun.filter(needsAuthority))('of %s run', async (page) => {
      const authority = createAuthority();
      try {
        process.env.TSA_URL = await authority.serve();
        process.env.TSA_ROOT = authority.rootFile;
        expect(() => runPage(page)).not.toThrow();
      } finally {
        authority.close();
      }
    });
  });
}

describe('the examples', () => {
  testExamples(pagesWithCode, (page) => {
    run(process.execPath, ['examples.mjs'], extract(page, 'js', 'examples.mjs'));
  });
});

function runCommandsOf(page: string, programs: Record<string, string> = {}): void {
  const folder = extract(page, 'sh', 'examples.sh');
  for (const [name, path] of Object.entries(programs)) {
    symlinkSync(path, join(folder, name));
  }
  const script = `PATH="$PWD:${inConsumer('node_modules/.bin')}:$PATH"; source examples.sh`;
  run('bash', ['-e', '-c', script], folder);
}

describeWithTool('bash', 'the commands', () => {
  testExamples(
    pagesWithCommands.filter((page) => page !== TLS_PAGE),
    runCommandsOf,
  );

  describeWith(TLS_PROGRAMS, 'with Node 24 and OpenSSL 3.5', () => {
    test(`of ${TLS_PAGE} run`, () => {
      expect(() => runCommandsOf(TLS_PAGE, { node: NODE_24, openssl: OPENSSL })).not.toThrow();
    });
  });
});
