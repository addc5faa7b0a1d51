import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, run } from '../packaging/support/project.ts';
import { describeWithTool } from '../support/tools.ts';
import { examplesOf, pages } from './pages.ts';

/** A page's examples in one language, joined in order into a file in a new folder. */
function extract(page: string, language: string, file: string): string {
  const folder = mkdtempSync(inConsumer('guide-'));
  writeFileSync(join(folder, file), examplesOf(page, language).join('\n'));
  return folder;
}

const pagesWithCode = pages.filter((page) => examplesOf(page, 'js').length > 0);

/** The other shell examples install, build or measure. */
const pagesWithCommands = pages.filter((page) =>
  examplesOf(page, 'sh').some((code) => /^picnic-pq /m.test(code)),
);

test.each(pagesWithCode)('the examples of %s run', (page) => {
  const folder = extract(page, 'js', 'examples.mjs');
  expect(() => run(process.execPath, ['examples.mjs'], folder)).not.toThrow();
});

describeWithTool('bash', 'the commands', () => {
  test.each(pagesWithCommands)('of %s run', (page) => {
    const folder = extract(page, 'sh', 'examples.sh');
    const script = `PATH="${inConsumer('node_modules/.bin')}:$PATH"; source examples.sh`;
    expect(() => run('bash', ['-e', '-c', script], folder)).not.toThrow();
  });
});
