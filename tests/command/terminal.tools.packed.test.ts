import { truncateSync } from 'node:fs';
import { describeWithTool } from '../support/prerequisites.ts';
import { Folder } from './support/folder.ts';

const ERASE_LINE = '\r\x1b[K';

describeWithTool('python3', 'on a terminal', () => {
  const folder = new Folder();

  const onTerminal = (args: string, ...steps: [string, string][]) =>
    folder.onTerminal(`picnic-pq ${args}`, steps);

  beforeAll(() => {
    folder.write('note', 'Hello');
    folder.write('passphrase', 'sésame\n');
    folder.succeed('keygen --out locked --passphrase-file passphrase');
    folder.succeed('keygen --out plain');
  });

  test('keygen asks twice, shows nothing, and lets a slip be corrected', () => {
    const result = onTerminal(
      'keygen --out typed --encrypt',
      ['New passphrase', 'sésamé\x7fe\r'],
      ['again', 'oops\x15sésame\r'],
    );
    expect(result).toMatchObject({ status: 0, isRestored: true });
    expect(result.screen).not.toContain('sésam');
    expect(folder.read('typed.key').toString()).toContain('ENCRYPTED PRIVATE KEY');
    folder.succeed('inspect typed.key --passphrase-file passphrase');
  });

  test('key passphrase asks for the old one, and twice for the new', () => {
    folder.succeed('keygen --out changing --passphrase-file passphrase');
    const before = folder.read('changing.key');
    const change = (again: string) =>
      onTerminal(
        'key passphrase changing.key',
        ['Passphrase for', 'sésame\r'],
        ['New passphrase', 'barley\r'],
        ['again', again],
      );
    expect(change('barely\r')).toMatchObject({ status: 2, isRestored: true });
    expect(folder.read('changing.key')).toEqual(before);
    expect(change('barley\r')).toMatchObject({ status: 0, isRestored: true });
    folder.write('barley', 'barley');
    folder.succeed('inspect changing.key --passphrase-file barley');
  });

  test('many files need the passphrase once', () => {
    folder.write('second', 'Goodbye');
    const result = onTerminal('sign note second --key locked.key', ['Passphrase', 'sésame\r']);
    expect(result.status).toBe(0);
    expect(result.screen.match(/Passphrase/g)).toHaveLength(1);
    folder.succeed('verify note second --key locked.pub');
  });

  test.each([
    ['Ctrl-W erases a word', 'slip\x17sésame\rsésame\r'],
    ['Ctrl-Z is ignored', 'sés\x1aame\rsésame\r'],
    ['both lines may be pasted at once', 'sésame\r\nsésame\r\n'],
  ])('%s', (_, keys) => {
    const name = `key-${folder.list().length}`;
    const result = onTerminal(`keygen --out ${name} --encrypt`, ['New passphrase', keys]);
    expect(result).toMatchObject({ status: 0, isRestored: true });
    folder.succeed(`inspect ${name}.key --passphrase-file passphrase`);
  });

  test.each([
    ['passphrases that differ', 'one\rtwo\r', 2],
    ['an empty passphrase', '\r', 2],
    ['Ctrl-D', '\x04', 2],
    ['Ctrl-D within a line', 'half\x04', 2],
    ['the up arrow, which recalls nothing', 'one\r\x1b[A\r', 2],
    ['Ctrl-C', 'half\x03', 'SIGINT'],
    ['SIGTERM', 'SIGTERM', 'SIGTERM'],
    ['SIGHUP', 'SIGHUP', 'SIGHUP'],
  ])('after %s there is no file, and the terminal is as it was', (_, action, status) => {
    const before = folder.list();
    const result = onTerminal('keygen --out never --encrypt', ['New passphrase', action]);
    expect(result).toMatchObject({ status, isRestored: true });
    expect(folder.list()).toEqual(before);
  });

  test('the prompt works while standard input and output carry data', () => {
    const result = onTerminal('sign - --key locked.key < note > note.p7s', [
      'Passphrase',
      'sésame\r',
    ]);
    expect(result).toEqual({
      status: 0,
      isRestored: true,
      screen: 'Passphrase for locked.key: \r\n',
    });
    folder.succeed('verify note --key locked.pub');
  });

  test('a signature is not written to the screen', () => {
    const result = onTerminal('sign - --key plain.key < note');
    expect(result).toMatchObject({ status: 2, screen: expect.stringContaining('--out') });
  });

  test('a large file has a progress bar, which is erased, and only there', () => {
    folder.write('large', '');
    truncateSync(folder.path('large'), 8 * 2 ** 20);
    const { status, screen } = onTerminal('sign large --key plain.key');
    expect(status).toBe(0);
    expect(screen).toMatch(/100% \[#{30}\] 8 of 8 MiB/);
    expect(screen).toContain(`${ERASE_LINE}Wrote`);
    expect(folder.run('verify large --key plain.pub')).toMatchObject({ status: 0, stderr: '' });
  });

  test('only a person who waits, and has chosen no digest, is told of the faster one', () => {
    folder.write('huge', '');
    truncateSync(folder.path('huge'), 2 ** 30);
    const screenOf = (args: string) => onTerminal(args, ['MiB', '\x03']).screen;
    expect(screenOf('sign huge --key plain.key')).toContain('--digest kt256');
    expect(screenOf('sign huge --key plain.key --digest shake256')).not.toContain('kt256');
    expect(onTerminal('sign note --key plain.key').screen).not.toContain('kt256');
  });

  test.each([
    ['\x03', 'SIGINT'],
    ['SIGTERM', 'SIGTERM'],
  ])('an interrupt (%j) while signing erases the bar and leaves no file', (action, status) => {
    const before = folder.list();
    const result = onTerminal('sign /dev/zero --key plain.key --out endless', ['MiB read', action]);
    expect(result).toMatchObject({ status, isRestored: true });
    expect(result.screen.slice(-ERASE_LINE.length)).toBe(ERASE_LINE);
    expect(folder.list()).toEqual(before);
  });
});
