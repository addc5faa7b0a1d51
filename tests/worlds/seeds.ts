/** Which worlds are tried. `PICNIC_WORLDS=20000 npx jest tests/worlds` tries more. */

import { generateWorld, type World } from './world.ts';

const COUNT = Number(process.env.PICNIC_WORLDS ?? 300);
const WORLDS_IN_A_TEST = 100;

export function* worldsFrom(first: number, count = WORLDS_IN_A_TEST): Generator<World> {
  for (let number = first; number < Math.min(first + count, COUNT); number++) {
    yield generateWorld(`world ${number}`);
  }
}

/** The number of each test's first world. */
export const BATCHES = Array.from(
  { length: Math.ceil(COUNT / WORLDS_IN_A_TEST) },
  (_, batch) => batch * WORLDS_IN_A_TEST,
);
