import type { Visitor } from './visitor.ts';

export async function checksTheInbox(visitor: Visitor) {
  await visitor.open('Wallet');
  await visitor.see('6 of 6 valid');
  await visitor.see('on workers');

  const payment = visitor.page.getByRole('group', { name: 'Payment 3' });
  await payment.getByLabel('Amount').fill('9999.00');
  await visitor.see('5 of 6 valid');
  expect(await payment.locator('.badge').innerText()).toBe('Invalid');
  await visitor.expectAccessible();

  await visitor.press('Receive more');
  await visitor.see('11 of 12 valid');
  await visitor.press('Undo');
  await visitor.see('12 of 12 valid');
}

export async function comparesAllSets(visitor: Visitor) {
  const { page } = visitor;
  await visitor.open('Compare');
  await visitor.expectAccessible();
  await visitor.press('Measure');
  await visitor.see('Measured 12 of 12 sets.');

  const rows = await page.locator('#timings tr').allInnerTexts();
  expect(rows).toEqual(Array(12).fill(expect.stringMatching(/\d ms\s+[\d.]+ ms\s+[\d.]+ kB$/)));
  expect(rows).toContainEqual(expect.stringMatching(/^picnic-L1-UR.*54\.0 kB$/));
  await page.getByLabel('Verifying').check();
  await page.getByRole('img', { name: 'Time to verify' }).waitFor();
  expect(await page.locator('#chart .label').count()).toBe(12);
  await visitor.expectAccessible();
}
