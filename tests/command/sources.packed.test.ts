import { join } from 'node:path';
import { describeWithTool } from '../support/prerequisites.ts';
import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.write('note', 'Subject\nHello\n');
  folder.succeed('keygen --out alice');
  folder.succeed('sign note --key alice.key');
  folder.succeed('sign note --key alice.key --raw');
});

test.each([
  'sign - --key alice.key',
  'sign - --key alice.key --raw',
  'verify - --key alice.pub --signature note.p7s',
])('"%s" refuses a file that something else has partly read', (args) => {
  const result = folder.shell(`{ read -r subject; picnic-pq ${args}; } < note`);
  expect(result).toEqual(failure(2, 'Something else has read a part of standard input'));
});

test.each(['< /dev/null', '< empty'])('an empty standard input (%s) is signed', (redirection) => {
  folder.write('empty', '');
  folder.shell(`picnic-pq sign - --key alice.key ${redirection} > empty.p7s`);
  expect(folder.succeed('verify empty --key alice.pub')).toContain('Valid');
});

test.each(['\n', '\r\n'])('a raw signature may have %j after it', (lineEnd) => {
  folder.write('edited.sig', Buffer.concat([folder.read('note.sig'), Buffer.from(lineEnd)]));
  const text = folder.succeed('verify note --key alice.pub --raw --signature edited.sig');
  expect(text).toContain('Valid');
});

test('a raw signature may have nothing else after it', () => {
  folder.write('longer.sig', Buffer.concat([folder.read('note.sig'), Buffer.from('x\n')]));
  const result = folder.run('verify note --key alice.pub --raw --signature longer.sig');
  expect(result).toEqual(failure(1, 'ERR_BAD_SIGNATURE'));
});

test('a block device on standard input is read whole', () => {
  const preload = `NODE_OPTIONS='--require "${join(__dirname, 'support/block-device.cjs')}"'`;
  folder.shell(`${preload} picnic-pq sign - --key alice.key < note > device.p7s`);
  expect(folder.succeed('verify note --key alice.pub --signature device.p7s')).toContain('Valid');
});

describeWithTool('python3', 'a socket as standard input', () => {
  function verifyFromSocket(type: string) {
    const program = `
import socket, subprocess, sys
ours, theirs = socket.socketpair(socket.AF_UNIX, socket.${type})
ours.send(open('note', 'rb').read())
ours.close()
sys.exit(subprocess.call('picnic-pq verify - --key alice.pub --signature note.p7s'.split(), stdin=theirs))`;
    return folder.spawn('python3', ['-c', program]);
  }

  test('is read if it is a stream', () => {
    expect(verifyFromSocket('SOCK_STREAM')).toMatchObject({ status: 0, stderr: '' });
  });

  test('is refused if it has packets', () => {
    expect(verifyFromSocket('SOCK_DGRAM')).toEqual(failure(2, 'Cannot read standard input'));
  });
});
