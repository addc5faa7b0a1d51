import { setTimeout as sleep } from 'node:timers/promises';
import { PASSPHRASE, Visitor } from './visitor.ts';

export async function locksOnLeaving(visitor: Visitor) {
  const { page } = visitor;
  await visitor.makeKey('alice');
  // Playwright loses track of a page that comes back from the cache.
  const session = await page.context().newCDPSession(page);
  async function until(expression: string) {
    const evaluate = () => session.send('Runtime.evaluate', { expression }).catch(() => undefined);
    for (let tries = 0; !(await evaluate())?.result.value; tries++) {
      expect([expression, tries]).not.toEqual([expression, 200]);
      await sleep(50);
    }
  }

  await page.evaluate(() =>
    addEventListener('pageshow', ({ persisted }) => {
      self.cached = persisted;
    }),
  );
  await page.goto('about:blank');
  // Not `history.back()` in the page, which can be gone before it has answered.
  const { entries, currentIndex } = await session.send('Page.getNavigationHistory');
  await session.send('Page.navigateToHistoryEntry', { entryId: entries[currentIndex - 1].id });
  await until('self.cached');
  await until("document.querySelector('.key .badge').textContent === 'Locked'");
}

export async function showsFailuresDespiteEscape(visitor: Visitor) {
  const { page } = visitor;
  async function submitAndHold() {
    await page.evaluate(holdNextCall);
    await visitor.fill({ Passphrase: 'a wrong guess' });
    await visitor.press('Download backup');
    await visitor.see('Working…');
  }
  await visitor.makeKey('alice');
  await visitor.press('Back up');

  await submitAndHold();
  await page.keyboard.press('Escape');
  await page.evaluate(() => release());
  await page.getByRole('dialog').getByText('That passphrase is wrong.').waitFor();

  await submitAndHold();
  await page.evaluate(() => document.querySelector('dialog').close());
  await page.evaluate(() => release());
  await page.locator('#keys-problem', { hasText: 'That passphrase is wrong.' }).waitFor();
}

/** Keeps the vault busy until `release` is called. */
function holdNextCall() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...args) {
    Worker.prototype.postMessage = postMessage;
    self.release = () => this.postMessage(...args);
  };
}

export async function signsWithNoOtherKey(visitor: Visitor) {
  const { folder, page } = visitor;
  folder.write('note.txt', 'A note');
  await visitor.makeKey('work');
  await visitor.makeKey('personal');
  await visitor.drop('note.txt');

  const otherTab = new Visitor(await page.context().newPage());
  await otherTab.page.goto(page.url());
  await otherTab.press('Delete');
  await otherTab.press('Delete key');
  await otherTab.page.getByRole('radio', { name: /^work/, checked: true }).waitFor();
  await otherTab.page.close();

  await visitor.press('Sign 1 file');
  await visitor.see('The key that you picked is gone');
  await visitor.press('Sign 1 file');
  await visitor.expectAccessible();
  expect(await page.innerText('#jobs')).toContain('Ready to sign');

  await page.getByRole('radio', { name: /^work/, checked: false }).click();
  await visitor.press('Sign 1 file');
  await visitor.see('Signed with work');
}

export async function keepsFocusOnDelete(visitor: Visitor) {
  const { page } = visitor;
  await visitor.makeKey('alice');
  await visitor.press('Delete');
  await visitor.press('Cancel');
  await page.locator('dialog').waitFor({ state: 'detached' });
  expect(await page.locator(':focus').innerText()).toBe('Delete');
}

export async function explainsImports(visitor: Visitor) {
  const { folder, page } = visitor;
  async function importFile(name: string) {
    await visitor.press('Import');
    await visitor.choose('dialog [type=file]', name);
    await visitor.fill({ Passphrase: PASSPHRASE, 'Passphrase again': PASSPHRASE });
    await visitor.press('Import key');
  }
  async function changeRecord(change: object) {
    await page.evaluate(changeStoredRecord, change);
    await page.reload();
    await visitor.see('No key yet');
  }
  folder.write('empty', '');
  folder.write('note.txt', 'A note');
  for (const name of ['empty', 'note.txt']) {
    await importFile(name);
    await visitor.see('That file is not a backup or a secret key');
    await visitor.press('Cancel');
  }

  await visitor.makeKey('alice');
  await visitor.press('Back up');
  await visitor.fill({ Passphrase: PASSPHRASE });
  await visitor.download('Download backup');
  await changeRecord({ iv: null });
  await importFile('alice.key');
  await visitor.see('Unlocked');

  await changeRecord({ version: 2 });
  await importFile('alice.key');
  await visitor.see('stored here already, by a later version');
  await visitor.expectAccessible();
}

async function changeStoredRecord(change: object) {
  const resultOf = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await resultOf(indexedDB.open('picnic-pq vault: default'));
  const transaction = database.transaction('keys', 'readwrite');
  const cursor = await resultOf(transaction.objectStore('keys').openCursor());
  cursor.update({ ...cursor.value, ...change });
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  database.close();
}

export async function boundsNames(visitor: Visitor) {
  const { folder, page } = visitor;
  const heightOf = async (selector: string) => (await page.locator(selector).boundingBox()).height;
  await page.setViewportSize({ width: 360, height: 640 });
  await visitor.press('New key');
  await visitor.fill({ Name: '   ' });
  expect(await page.locator('dialog [type=text]:invalid').count()).toBe(1);
  await visitor.press('Cancel');

  folder.write('note.txt', 'A note');
  await visitor.makeKey('W'.repeat(200));
  await visitor.choose('#sign-input', 'note.txt');
  await visitor.press('Sign 1 file');
  await visitor.see('1 of 1 file signed.');
  await visitor.press('Delete');
  for (const selector of ['.key .name', '#jobs .hint', 'dialog h2']) {
    expect(await heightOf(selector)).toBeLessThan(70);
  }
  await visitor.expectAccessible();
}
