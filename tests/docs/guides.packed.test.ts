import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, root, run } from '../packaging/support/project.ts';
import { describeWithTool } from '../support/tools.ts';

/** A page's examples in one language, joined in order into a file in a new folder. */
function extract(page: string, language: string, file: string): string {
  const text = readFileSync(join(root, page), 'utf8');
  const examples = [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))];
  expect(examples).not.toEqual([]);
  const folder = mkdtempSync(inConsumer('guide-'));
  writeFileSync(join(folder, file), examples.map(([, code]) => code).join('\n'));
  return folder;
}

test.each([
  'README.md',
  'docs/guides/keys.md',
  'docs/guides/webcrypto.md',
  'docs/guides/certificates.md',
  'docs/guides/documents.md',
  'docs/guides/wallets.md',
  'docs/research/lowmc.md',
  'docs/research/lattice.md',
  'docs/research/ntt.md',
  'docs/research/newhope.md',
  'docs/research/bcns.md',
  'docs/research/swifftx.md',
])('the examples of %s run', (page) => {
  const folder = extract(page, 'js', 'examples.mjs');
  expect(() => run(process.execPath, ['examples.mjs'], folder)).not.toThrow();
});

describeWithTool('bash', 'docs/guides/command.md', () => {
  test('has examples that run', () => {
    const folder = extract('docs/guides/command.md', 'sh', 'examples.sh');
    const script = `PATH="${inConsumer('node_modules/.bin')}:$PATH"; source examples.sh`;
    expect(() => run('bash', ['-e', '-c', script], folder)).not.toThrow();
  });
});
