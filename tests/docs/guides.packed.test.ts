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
  'docs/keys.md',
  'docs/webcrypto.md',
  'docs/certificates.md',
  'docs/documents.md',
  'docs/wallets.md',
  'docs/lowmc.md',
  'docs/lattice.md',
  'docs/ntt.md',
  'docs/newhope.md',
  'docs/bcns.md',
  'docs/swifftx.md',
])('the examples of %s run', (page) => {
  const folder = extract(page, 'js', 'examples.mjs');
  expect(() => run(process.execPath, ['examples.mjs'], folder)).not.toThrow();
});

describeWithTool('bash', 'docs/command.md', () => {
  test('has examples that run', () => {
    const folder = extract('docs/command.md', 'sh', 'examples.sh');
    const script = `PATH="${inConsumer('node_modules/.bin')}:$PATH"; source examples.sh`;
    expect(() => run('bash', ['-e', '-c', script], folder)).not.toThrow();
  });
});
