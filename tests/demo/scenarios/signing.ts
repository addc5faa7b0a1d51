import { rmSync, truncateSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { PASSPHRASE, type Visitor } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

export const signing: Scenarios = {
  async 'keeps signatures over a reload, saves them all, and the command agrees'(visitor) {
    const { folder } = visitor;
    folder.write('empty.txt', '');
    // Megabytes, which are read in several chunks.
    folder.write('long.txt', 'Alice pays Bob 20.\n'.repeat(200_000));
    await visitor.open('Sign');
    await visitor.makeKey('carol');
    await visitor.sign('note.txt', 'empty.txt');
    await visitor.download('Public key', 'carol.pub');

    await visitor.tab.reload();
    await visitor.seeOnly('#signatures li > div > .name', ['note.txt', 'empty.txt']);
    await visitor.add('long.txt');
    await visitor.press('Sign 1 file');
    await visitor.see('Unlock carol');
    await visitor.tab.type('a wrong guess');
    await visitor.tab.press('Enter');
    await visitor.see('That passphrase is wrong.');
    await visitor.answer('Unlock key', { Passphrase: PASSPHRASE });
    await visitor.see('1 of 1 file signed.');

    await visitor.download('Save all', 'signatures.zip');
    expect(unpack(visitor)).toEqual(['note.txt.p7s', 'empty.txt.p7s', 'long.txt.p7s']);
    folder.succeed('verify note.txt empty.txt long.txt --key carol.pub');
    await visitor.press('Remove saved');
    await visitor.seeOnly('#signatures li', []);
    await visitor.open('Verify');
    await visitor.add('carol.pub', 'long.txt.p7s', 'long.txt');
    await visitor.verdict('Valid signature “long.txt” has not changed');
  },

  async 'removes one row on a double press, and rounds a size to the right unit'(visitor) {
    visitor.folder.write('photo', Buffer.alloc(999_999));
    await visitor.open('Sign');
    await visitor.add('deed', 'invoice', 'note.txt', 'photo');
    await visitor.see('photo 1.0 MB');
    await visitor.pressTwice('Remove: invoice');
    await visitor.see('Sign 3 files');
    await visitor.seeOnly('#jobs .name', ['deed', 'note.txt', 'photo']);
  },

  async 'goes on after a cancelled file and a lost one, and signs neither later'(visitor) {
    const { folder } = visitor;
    folder.write('huge.bin', '');
    // A sparse file: it takes no room, and minutes to read.
    truncateSync(folder.path('huge.bin'), 100e9);
    await visitor.open('Sign');
    await visitor.makeKey('alice');
    await visitor.add('huge.bin', 'invoice', 'deed');
    await visitor.see('3 files added.');
    rmSync(folder.path('invoice'));
    await visitor.press('Sign 3 files');
    await visitor.see('100.0 GB · Signing');
    await visitor.pressTwice('Cancel: huge.bin');
    await visitor.see('1 of 3 files signed.');

    await visitor.sign('note.txt');
    await visitor.seeOnly('#signatures li > div > .name', ['deed', 'note.txt']);
    await visitor.seeOnly('#jobs .hint', [
      '100.0 GB · Cancelled',
      expect.stringContaining('The file cannot be read.'),
    ]);
  },

  async 'gives the signature of .env the name that the command looks for'(visitor) {
    visitor.folder.write('.env', 'DEBUG=1');
    await visitor.open('Sign');
    await visitor.importKey('alice.key');
    await visitor.sign('.env');
    await visitor.download('Save in a .zip: .env', 'signatures.zip');
    expect(unpack(visitor)).toEqual(['.env.p7s']);
    visitor.folder.succeed('verify .env --key alice.pub');
  },

  async "adds a signature to the command's, which adds another"(visitor) {
    const { folder } = visitor;
    await visitor.open('Sign');
    await visitor.importKey('bob.key');
    await visitor.add('deed');
    await visitor.choose('Add to a .p7s: deed', 'invoice.p7s');
    await visitor.press('Sign 1 file');
    await visitor.see('The signature to add to is for another file');
    await visitor.press('Remove: deed');

    await visitor.add('deed.p7s', 'deed');
    await visitor.see('Your signature joins those in deed.p7s');
    await visitor.press('Sign 1 file');
    await visitor.see('Signed with bob 2 signers');
    await visitor.download('Save .p7s: deed', 'deed.p7s');
    folder.succeed('sign deed --key other.key --add');
    folder.succeed('verify deed --key alice.pub --key bob.pub --key other.pub');
  },

  async 'warns when the browser would not store a signature'(visitor) {
    const asksBeforeLeaving = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
    await visitor.open('Sign');
    await visitor.makeKey('alice');
    await visitor.run(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('The disk is full.', 'QuotaExceededError');
      };
    });
    await visitor.sign('note.txt');
    await visitor.see('Save them before you leave.');
    expect(await visitor.run(asksBeforeLeaving)).toBe(true);
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    await visitor.see('Signed with alice Saved');
    expect(await visitor.run(asksBeforeLeaving)).toBe(false);
  },
};

/** Gives the names in the archive. */
function unpack({ folder }: Visitor): string[] {
  const entries = unzipSync(folder.read('signatures.zip'));
  for (const [name, contents] of Object.entries(entries)) {
    folder.write(name, contents);
  }
  return Object.keys(entries);
}
