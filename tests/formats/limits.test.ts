// What these files cost is measured by `npm run bench:reading`.
import { PicnicError } from 'picnic-pq';
import { type Genuine, genuineFiles, HOSTILE_FILES, READERS } from './support/hostile.ts';

let genuine: Genuine;

beforeAll(async () => {
  genuine = await genuineFiles();
});

test.each(HOSTILE_FILES)('$name: each reader answers, or gives a coded error', async (hostile) => {
  const file = Buffer.from(hostile.make(genuine));
  const outcomes = [];
  for (const read of Object.values(READERS[hostile.kind])) {
    outcomes.push(...(await Promise.allSettled([(async () => read(file, genuine))()])));
  }
  const [identified, { reason }] = outcomes;
  expect(identified.status).toBe('fulfilled');
  expect(reason?.message).toEqual(hostile.refusal && expect.stringMatching(hostile.refusal));
  for (const outcome of outcomes.filter(({ status }) => status === 'rejected')) {
    expect(outcome.reason).toBeInstanceOf(PicnicError);
  }
});
