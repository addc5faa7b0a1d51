import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { MENUS, programOf } from '../../scripts/menus.ts';

const npmRun = (script: string, ...args: string[]) =>
  spawnSync('npm', ['run', '--silent', script, '--', ...args], { encoding: 'utf8' });

const namesIn = (list: string) => Array.from(list.matchAll(/^ {2}(\w\S*)/gm), ([, name]) => name);

test.each(Object.keys(MENUS))('every choice of %s has its file', (script) => {
  const files = Object.keys(MENUS[script].choices).map((name) => programOf(MENUS[script], name));
  expect(files).not.toEqual([]);
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});

test.each([
  { script: 'bench', args: [] },
  { script: 'check', args: [] },
  { script: 'check', args: ['constructor'] },
  { script: 'generate', args: ['instance', '--check'] },
  { script: 'generate', args: ['--check', 'instances'] },
])('$script with $args fails, and lists its choices', ({ script, args }) => {
  const { status, stderr } = npmRun(script, ...args);
  expect(status).toBe(1);
  expect(namesIn(stderr)).toEqual(Object.keys(MENUS[script].choices));
});

test('generate lists its choices with --help', () => {
  const { status, stdout } = npmRun('generate', '--help');
  expect(status).toBe(0);
  expect(namesIn(stdout)).toEqual(Object.keys(MENUS.generate.choices));
});

test.each([
  { script: 'generate', args: ['bcns-table', '--chek'], text: /Unknown option '--chek'/ },
  { script: 'generate', args: ['wasm', '--check', '--names'], text: /nothing to compare/ },
  { script: 'generate', args: ['wasm', '--check', 'picnik'], text: /no module named picnik/ },
  { script: 'check', args: ['fuzz', '--seconds', '0'], text: /positive whole number/ },
  { script: 'check', args: ['rejections', 'no-such-file'], text: /No rejection is at/ },
])('$script with $args fails, where it would check nothing', ({ script, args, text }) => {
  const { status, stderr } = npmRun(script, ...args);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(text) });
});
