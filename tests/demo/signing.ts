import { mkdirSync, rmSync, truncateSync } from 'node:fs';
import { PASSPHRASE, type Visitor } from './visitor.ts';

export async function signsInTwoVisits(visitor: Visitor) {
  const { folder, page } = visitor;
  folder.write('first.txt', 'Alice pays Bob 10.');
  folder.write('empty.txt', '');
  // Megabytes, which are read in several chunks.
  folder.write('second.txt', 'Alice pays Bob 20.\n'.repeat(200_000));
  await visitor.see('No key yet');
  await visitor.expectAccessible();

  await visitor.makeKey('alice');
  await visitor.see('Storage is not persistent');
  await visitor.drop('first.txt', 'empty.txt');
  await visitor.press('Sign 2 files');
  await visitor.see('2 of 2 files signed.');
  await visitor.expectAccessible();
  await visitor.download('Save .p7s: first.txt');
  await visitor.download('Save .p7s: empty.txt');
  await visitor.download('Public key');

  await page.reload();
  await visitor.see(/^Locked$/);
  await visitor.choose('#sign-input', 'second.txt');
  await page.getByRole('button', { name: 'Sign 1 file' }).press('Enter');
  await visitor.see('Unlock alice');
  await page.keyboard.type('a wrong guess\n');
  await visitor.see('That passphrase is wrong.');
  await visitor.expectAccessible();
  await page.keyboard.type(`${PASSPHRASE}\n`);
  await visitor.download('Save .p7s: second.txt');

  for (const name of ['first.txt', 'empty.txt', 'second.txt']) {
    folder.succeed(`verify ${name} --key alice.pub`);
  }
  await visitor.open('Verify');
  await visitor.drop('alice.pub', 'second.txt.p7s', 'second.txt');
  expect(await visitor.verdict('Valid signature')).toContain('second.txt has not changed');
}

export async function managesKeys(visitor: Visitor) {
  const { folder, page } = visitor;
  async function importKey(file: string, name: string) {
    await visitor.press('Import');
    await visitor.choose('dialog [type=file]', file);
    const passphrases = { Passphrase: PASSPHRASE, 'Passphrase again': PASSPHRASE };
    await visitor.fill({ 'Name (optional)': name, ...passphrases });
    await visitor.press('Import key');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
  folder.succeed('keygen --out from-command');
  folder.write('note.txt', 'A note');

  await visitor.press('New key');
  await visitor.fill({ Name: 'alice', Passphrase: 'one', 'Passphrase again': 'another' });
  await visitor.press('Make key');
  await visitor.see('The two passphrases differ.');
  await visitor.expectAccessible();
  await page.keyboard.press('Escape');

  await importKey('from-command.key', 'bob');
  await visitor.press('Lock');
  await visitor.see(/^Locked$/);
  await visitor.press('Back up');
  await visitor.fill({ Passphrase: PASSPHRASE });
  expect(await visitor.download('Download backup')).toBe('bob.key');
  await visitor.press('Delete');
  await visitor.expectAccessible();
  await visitor.press('Delete key');
  await visitor.see('No key yet');

  await visitor.makeKey('alice');
  await page.getByRole('radio', { name: /^alice/, checked: true }).waitFor();
  await importKey('bob.key', '');
  await page.getByRole('radio', { name: /^bob/, checked: true }).waitFor();
  await page.getByRole('radio', { name: /^alice/ }).check();
  await page.keyboard.press('ArrowDown');
  await visitor.drop('note.txt');
  await visitor.press('Sign 1 file');
  await visitor.download('Save .p7s: note.txt');
  folder.succeed('verify note.txt --key from-command.pub');
}

export async function cancelsAndGoesOn(visitor: Visitor) {
  const { folder, page } = visitor;
  for (const name of ['huge.bin', 'gone.txt', 'small.txt']) {
    folder.write(name, 'Some text');
  }
  // A sparse file: it takes no room, and minutes to read.
  truncateSync(folder.path('huge.bin'), 100e9);
  mkdirSync(folder.path('pictures'));
  await visitor.makeKey('alice');

  await visitor.drop('pictures');
  await visitor.see('That is a folder.');
  await visitor.drop('huge.bin', 'gone.txt', 'small.txt');
  await visitor.see('3 files added.');
  rmSync(folder.path('gone.txt'));
  await visitor.press('Sign 3 files');
  await page.getByRole('progressbar', { name: 'Signing huge.bin' }).waitFor();
  await visitor.expectAccessible();
  // The second click lands on Remove, and must not count.
  await page.getByRole('button', { name: 'Cancel: huge.bin' }).dblclick();
  await visitor.see('1 of 3 files signed.');
  expect(await page.locator('#jobs .hint').allInnerTexts()).toEqual([
    '100.0 GB · Cancelled',
    expect.stringContaining('The file cannot be read.'),
    '9 bytes · Signed with alice',
  ]);
  await visitor.expectAccessible();
}

export async function saysWhenKeysCannotBeKept(visitor: Visitor) {
  await visitor.page.addInitScript('delete globalThis.Worker');
  await visitor.page.reload();
  await visitor.see('Keys cannot be kept here.');
  await visitor.expectAccessible();
}

export async function ignoresStrayDrops(visitor: Visitor) {
  const { folder, page } = visitor;
  const preventedOn = (selector: string) =>
    page.locator(selector).evaluate((target) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([], 'note.txt'));
      const options = { dataTransfer, bubbles: true, cancelable: true };
      return ['dragover', 'drop'].filter(
        (type) => !target.dispatchEvent(new DragEvent(type, options)),
      );
    });
  folder.write('note.txt', 'A note');

  await visitor.press('Import');
  expect(await preventedOn('dialog')).toEqual(['dragover', 'drop']);
  expect(await preventedOn('dialog [type=file]')).toEqual([]);
  await visitor.press('Cancel');
  await visitor.open('Wallet');
  await visitor.see('6 of 6 valid');
  expect(await preventedOn('#inbox')).toEqual(['dragover', 'drop']);
  await visitor.drop('note.txt');
  expect(await page.locator('#jobs li').count()).toBe(0);
  expect(
    page
      .context()
      .pages()
      .map((each) => each.url()),
  ).toEqual([expect.stringMatching(/#wallet$/)]);
}
