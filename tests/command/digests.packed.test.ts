import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Hello');
  folder.succeed('keygen --out alice');
});

test.each([
  ['shake256', 'SHAKE256'],
  ['sha512', 'SHA-512'],
  ['kt256', 'KT256'],
])('sign --digest %s hashes with %s', (name, hash) => {
  folder.succeed(`sign note --key alice.key --digest ${name}`);
  expect(folder.succeed('inspect note.p7s')).toContain(hash);
  folder.succeed('verify note --key alice.pub');
});

test.each([
  ['--digest md5', 'shake256, sha512'],
  ['--digest shake256 --raw', '--raw'],
  ['--digest sha512 --digest shake256', 'twice'],
])('sign %s is refused', (options, reason) => {
  expect(folder.run(`sign note --key alice.key ${options}`)).toEqual(failure(2, reason));
});
