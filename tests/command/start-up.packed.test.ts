import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST_ADDON, inConsumer } from '../packaging/support/project.ts';
import { Folder } from './support/folder.ts';

const folder = new Folder();
const installed = (path: string) => inConsumer(join('node_modules/picnic-pq', path));
const manifest = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
const command = installed(manifest.bin['picnic-pq']);
const addon = inConsumer(HOST_ADDON);

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.succeed('keygen --out alice');
  folder.succeed('sign note --key alice.key');
});

function loadedByVerify(...nodeFlags: string[]) {
  const preload = ['--require', join(__dirname, 'support/report-loaded.cjs')];
  const args = [...nodeFlags, ...preload, command, 'verify', 'note', '--key', 'alice.pub'];
  expect(folder.spawn(process.execPath, args)).toMatchObject({ status: 0, stderr: '' });
  return JSON.parse(folder.read('loaded.json').toString());
}

test('verify loads the addon if there is one, and nothing that it does not use', () => {
  const { files, builtIns, addons } = loadedByVerify();
  const triesMusl = process.platform === 'linux' && !existsSync(addon);
  expect(addons).toEqual(triesMusl ? [addon, addon.replace(/\.node$/, '-musl.node')] : [addon]);
  expect(files).toEqual(existsSync(addon) ? ['main.cjs'] : ['main.cjs', 'picnic-simd.cjs']);
  expect(builtIns.join('\n')).not.toMatch(/ (child_process|crypto|net|readline|tty)\b/);
});

test('without the addon, it loads one WebAssembly module', () => {
  expect(loadedByVerify('--no-addons').files).toEqual(['main.cjs', 'picnic-simd.cjs']);
});

test("the bundle has the package's version, and its library's licence", () => {
  expect(folder.succeed('--version')).toBe(`${manifest.version}\n`);
  expect(readFileSync(`${command}.LICENSE.txt`, 'utf8')).toMatch(/commander.*MIT/s);
});
