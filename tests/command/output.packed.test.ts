import { Folder } from './support/folder.ts';

const folder = new Folder();

test('a signature arrives whole through a pipe that is full and does not block', () => {
  folder.write('note', 'Hello');
  // Its signatures are longer than a pipe's buffer.
  folder.succeed('keygen --out alice --set picnic-L5-UR');
  // Building the stream is what makes the pipe non-blocking.
  folder.write('unblock.cjs', 'process.stdout;');
  const signing = 'picnic-pq sign note --key alice.key --out -';
  expect(
    folder.shell(`NODE_OPTIONS='-r ./unblock.cjs' ${signing} | (sleep 2; cat > note.p7s)`),
  ).toMatchObject({ status: 0, stderr: '' });
  folder.succeed('verify note --key alice.pub');
});
