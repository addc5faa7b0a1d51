import { changeFirstKey, VAULT } from '../support/storage.ts';
import { PASSPHRASE, TWICE, type Visitor } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

export const imports: Scenarios = {
  async "names the command's keys after their files, and offers to import a dropped one"(visitor) {
    await visitor.open('Sign');
    await visitor.importKey('alice.key');
    await visitor.drop('bob.key');
    await visitor.see('This is a secret key. Import it to sign with it.');
    await visitor.press('Import: bob.key');
    await visitor.answer('Import key', TWICE);
    await visitor.seeOnly('.key .name', ['alice', 'bob']);
    await visitor.seeOnly('#jobs li', []);

    await visitor.sign('note.txt');
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    visitor.folder.succeed('verify note.txt --key bob.pub');
  },

  async 'says why a file is no key, and restores a damaged backup'(visitor) {
    const { folder } = visitor;
    await visitor.open('Sign');
    folder.write('empty', '');
    for (const name of ['empty', 'note.txt']) {
      await visitor.choose('Import', name);
      await visitor.see('That file is not a backup or a secret key');
    }

    const backup = await backUpAlice(visitor);
    folder.write('damaged.key', backup.replace(/\n.*\n/, '\n'));
    await visitor.press('Delete');
    await visitor.answer('Delete key', { 'I no longer need this key': true });
    await visitor.choose('Import', 'damaged.key');
    await visitor.attempt('Import key', TWICE);
    await visitor.see('The backup cannot be read whole. Tick “Restore only the key”');
    await visitor.answer('Import key', { 'Restore only the key': true });
    await visitor.sign('note.txt');
    await visitor.download('Save .p7s: note.txt', 'note.txt.p7s');
    folder.succeed('verify note.txt --key alice.pub');
  },

  async "replaces a damaged record from a backup, but not a later version's"(visitor) {
    async function changeRecord(change: object) {
      await visitor.behindTheScenes(changeFirstKey, VAULT, change);
      await visitor.open('Sign');
      await visitor.see('No key yet');
    }
    await visitor.open('Sign');
    await backUpAlice(visitor);
    await changeRecord({ iv: null });
    await visitor.importKey('alice.key');

    await changeRecord({ version: 2 });
    await visitor.choose('Import', 'alice.key');
    await visitor.attempt('Import key', TWICE);
    await visitor.see('stored here already, by a later version');
  },
};

/** The backup takes the place of alice.key. */
async function backUpAlice(visitor: Visitor): Promise<string> {
  await visitor.importKey('alice.key');
  await visitor.press('Back up');
  await visitor.answer('Download backup', { Passphrase: PASSPHRASE });
  await visitor.receive('alice.key');
  return visitor.folder.read('alice.key').toString();
}
