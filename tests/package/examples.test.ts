import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './support/project.ts';

const signFile = (...args: string[]) =>
  run(process.execPath, ['docs/examples/sign-file.mjs', ...args], root);

test('sign-file.mjs signs and verifies a file, straight from the checkout', () => {
  const output = signFile('LICENSE');
  expect(output).toContain(`LICENSE, ${statSync(join(root, 'LICENSE')).size} bytes`);
  expect(output).toMatch(/verifies: +true\nif altered: +false/);
});

test('sign-file.mjs explains itself when it is given no file', () => {
  expect(() => signFile()).toThrow(/Usage: /);
});
