import { onInterrupt, stayListening } from '../../ts/src/command/terminal/interrupt.ts';

test('between the files of a long job, no signal finds the listeners gone', () => {
  const off = jest.spyOn(process, 'off').mockReturnThis();
  const on = jest.spyOn(process, 'on').mockReturnThis();
  onInterrupt(() => {})();
  expect([on.mock.calls.length, off.mock.calls.length]).toEqual([3, 3]);

  stayListening();
  onInterrupt(() => {})();
  onInterrupt(() => {})();
  expect([on.mock.calls.length, off.mock.calls.length]).toEqual([6, 3]);
  jest.restoreAllMocks();
});
