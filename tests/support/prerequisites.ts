/** Suites that need something which a fresh clone does not have. */

import { describe, test } from '@jest/globals';

export interface Prerequisite {
  /** What is needed, as it should read in "needs ...". */
  readonly name: string;
  readonly isPresent: boolean;
}

/** Without the prerequisite the suite is skipped aloud, or fails in CI, where nobody reads skips. */
export function describeWith(prerequisite: Prerequisite, title: string, body: () => void): void {
  if (prerequisite.isPresent) {
    describe(title, body);
    return;
  }

  const explained = `${title}, which needs ${prerequisite.name}`;
  (process.env.CI ? test : test.skip)(explained, () => {
    throw new Error(`Not found: ${prerequisite.name}`);
  });
}
