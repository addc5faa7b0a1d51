import type { Scenarios } from '../support/visits.ts';

const THIRD = '[aria-label="Payment 3"]';

export const showcases: Scenarios = {
  async 'says that the wallet is loading, and turns an edited payment invalid'(visitor) {
    await visitor.open('Verify');
    await visitor.run(() => {
      const main = document.querySelector('main');
      self.shown = [];
      const observer = new MutationObserver(() => self.shown.push(main.textContent));
      observer.observe(main, { subtree: true, childList: true, characterData: true });
    });
    await visitor.open('Wallet');
    await visitor.see(/6 of 6 valid.*on workers/);
    const shown = await visitor.run(() => self.shown);
    expect(shown[0]).toContain('Loading…');
    expect(shown.filter((text) => !/Loading…|6 of 6/.test(text))).toEqual([]);

    await visitor.fill({ Amount: '9999' }, THIRD);
    await visitor.see('Invalid', THIRD);
    await visitor.see('5 of 6 valid');
    await visitor.press('Receive more');
    await visitor.see('11 of 12 valid');
    await visitor.press('Undo');
    await visitor.see('12 of 12 valid');
  },

  async 'measures once on a double press, charts all sets, and marks the best'(visitor) {
    await visitor.open('Compare');
    await visitor.see('It takes a few seconds.');
    await visitor.pressTwice('Measure');
    await visitor.see('Measured 12 of 12 sets.');

    const rows = await visitor.texts('#timings tr');
    expect(rows).toEqual(Array(12).fill(expect.stringMatching(/\d ms .*\d ms .*\d kB/)));
    expect(rows).toContainEqual(expect.stringMatching(/^picnic-L1-UR.*54\.0 kB$/));
    expect(rows.filter((row) => row.includes('Smallest'))).toEqual([
      expect.stringMatching(/^picnic3-L1 /),
    ]);
    for (const column of [2, 3]) {
      const cells = await visitor.texts(`#timings td:nth-child(${column})`);
      const fastest = cells.find((cell) => cell.includes('Fastest'));
      expect(Number.parseFloat(fastest)).toBe(Math.min(...cells.map(Number.parseFloat)));
    }
    await visitor.press('Verifying');
    await visitor.see('Time to verify (ms)', '#chart');
    expect(await visitor.run(() => document.querySelectorAll('#chart .label').length)).toBe(12);
  },
};
