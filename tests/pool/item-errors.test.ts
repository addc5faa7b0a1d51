import { createPool } from 'picnic-pq/pool';
import { withBitsFlipped } from '../support/helpers.ts';
import { goodItem, message, secretKey } from './support/inputs.ts';

const pool = createPool();

afterAll(() => pool.close());

test.each([
  ['verifyBatch', () => pool.verifyBatch([goodItem, goodItem, { ...goodItem, message: 'text' }])],
  ['signBatch', () => pool.signBatch([message, message, 'text'], secretKey)],
])('an error of %s names the item, and keeps its code', async (_name, call) => {
  await expect(call()).rejects.toMatchObject({
    code: 'ERR_INVALID_ARGUMENT',
    message: expect.stringMatching(/^Item 2 of the batch: message /),
  });
});

test('no item is named for a damaged key', async () => {
  await expect(pool.signBatch([message], withBitsFlipped(secretKey, 1))).rejects.toMatchObject({
    code: 'ERR_INVALID_KEY',
    message: expect.stringMatching(/^The halves/),
  });
});
