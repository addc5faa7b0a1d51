import { copyFileSync, cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Folder, failure, warning } from '../../command/support/folder.ts';
import { describeWith } from '../../support/prerequisites.ts';
import { copyOfPackage, inConsumer, inWorkspace, runScript } from '../support/project.ts';
import { expectKnownSignatures, expectLatticeAsHere, nativeBackendsHere } from './support.ts';
import { NODE, onWindows, WINE, Wine } from './wine.ts';

describeWith(WINE, 'on Windows', () => {
  const wine = new Wine();
  beforeAll(() => wine.start(), 300_000);
  afterAll(() => wine.stop());

  function runNode(args: string[], cwd = inConsumer(), program = NODE): string {
    const { status, stdout, stderr } = wine.run([program, ...args], cwd);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }

  describe('the addon', () => {
    const asHere = () => runScript('import.mjs', inConsumer());

    test("gives the crate's bytes for all twelve sets", () => {
      expectKnownSignatures(runNode, nativeBackendsHere());
    });

    test("gives this machine's bytes for the lattice schemes", () => {
      expectLatticeAsHere(runNode, nativeBackendsHere());
    });

    test("serves the pool's workers", () => {
      const expected = runScript('pool/backends.mjs', inConsumer());
      expect(JSON.parse(runNode(['pool/backends.mjs']))).toEqual(expected);
    });

    test('loads into a program that is not named node.exe', () => {
      const renamed = join(wine.directory, 'electron.exe');
      copyFileSync(NODE, renamed);
      expect(JSON.parse(runNode(['import.mjs'], inConsumer(), renamed))).toEqual(asHere());
    });

    test('loads from a long path with spaces and accents', () => {
      const deep = inWorkspace(...Array(4).fill('Mes données '.repeat(5).trim()));
      cpSync(copyOfPackage('long-path'), deep, { recursive: true });
      expect(JSON.parse(runNode([onWindows(join(deep, 'import.mjs'))]))).toEqual(asHere());
    });
  });

  describe('the command', () => {
    const folder = new Folder();
    const command = onWindows(inConsumer('node_modules/picnic-pq/dist/cjs/command/main.cjs'));
    const run = (args: string | string[], before: string[] = []) => {
      const list = typeof args === 'string' ? args.split(' ') : args;
      return wine.run([NODE, ...before, command, ...list], folder.directory);
    };
    const DONE = { status: 0, stderr: '' };

    beforeAll(() => {
      folder.write('passphrase', 'sésame\r\n');
      folder.succeed('keygen --out alice');
      folder.succeed('keygen --out locked --passphrase-file passphrase');
      mkdirSync(folder.path('My Papers'));
      for (const name of ['a.pdf', 'B.PDF', '[1] é.pdf', 'a.txt']) {
        folder.write(`My Papers/${name}`, name);
      }
      folder.write('note', 'Hello');
    });

    test('says which backend it has', () => {
      const { backend } = folder.json('info');
      expect(JSON.parse(run('info --json').stdout)).toMatchObject({
        platform: 'win32-x64',
        backend,
      });
    });

    test('says what protects a key that has no passphrase', () => {
      expect(run('keygen --out plain')).toEqual(warning('whoever may read its folder'));
      expect(run('keygen --out safe --passphrase-file passphrase')).toMatchObject(DONE);
      expect(run('key passphrase safe.key --remove --passphrase-file passphrase')).toEqual(
        warning('whoever may read its folder'),
      );
    });

    test('expands patterns, in any case, and Linux verifies what it signs', () => {
      expect(run(['sign', 'My Papers\\*.pdf', '--key', 'alice.key'])).toMatchObject(DONE);
      const { stdout } = run(['verify', 'My*/?*.pdf', '--key', 'alice.pub', '--json']);
      expect(JSON.parse(stdout)).toMatchObject({
        valid: true,
        files: ['B.PDF', '[1] é.pdf', 'a.pdf'].map((name) => ({ file: `My Papers\\${name}` })),
      });
      folder.succeed(['verify', 'My Papers/[1] é.pdf', '--key', 'alice.pub']);
    });

    test('takes a pattern that matches nothing for a missing file', () => {
      expect(run('verify *.doc --key alice.pub')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('*.doc'),
      });
    });

    test('takes paths with a drive, and long ones', () => {
      const note = onWindows(folder.path('note'));
      expect(run(['sign', `\\\\?\\${note}`, '--key', '.\\alice.key'])).toMatchObject(DONE);
      expect(run(['verify', note, '--key', 'ALICE.PUB'])).toMatchObject(DONE);
    });

    test('knows an input under a name in another case', () => {
      expect(run('sign note --key alice.key --out NOTE')).toEqual(failure(2, 'is an input'));
    });

    describe('replacing a file that another program has open', () => {
      const signWhileOpen = (howLong: string) =>
        run('sign note --key alice.key --out held.p7s', [
          onWindows(inConsumer('hold-open.cjs')),
          'held.p7s',
          howLong,
        ]);
      let before: Buffer;
      beforeEach(() => {
        folder.succeed('sign note --key alice.key --out held.p7s');
        before = folder.read('held.p7s');
      });

      test('waits for a moment', () => {
        expect(signWhileOpen('briefly')).toMatchObject(DONE);
        expect(folder.read('held.p7s')).not.toEqual(before);
        folder.succeed('verify note --signature held.p7s --key alice.pub');
      });

      test('then says so, and leaves everything as it was', () => {
        const names = folder.list();
        expect(signWhileOpen('throughout')).toEqual(failure(2, 'another program has it open'));
        expect([folder.read('held.p7s'), folder.list()]).toEqual([before, names]);
      });
    });

    describe('asking for a passphrase on the console', () => {
      const signTyping = (keys: string) =>
        folder.onTerminal(
          `wine '${NODE}' '${command}' sign note --key locked.key --out typed.p7s`,
          // Wine's console takes the terminal over at its first read. Any echo is then Windows'.
          [
            ['locked.key:', 'RAW'],
            ['', keys],
          ],
          wine.env,
        );

      test('hides what is typed', () => {
        const { status, screen } = signTyping('sésame\r');
        expect(status).toBe(0);
        expect(screen).not.toContain('sésam');
        folder.succeed('verify note --signature typed.p7s --key locked.pub');
      });

      test('ends at Ctrl-C with a status that is no verdict', () => {
        expect(signTyping('s\x03')).toMatchObject({ status: 130 });
      });
    });
  });
});
