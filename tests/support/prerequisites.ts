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

  const reason = `"${title}" needs ${prerequisite.name}, which was not found`;
  const fail = () => {
    throw new Error(reason);
  };
  if (process.env.CI) {
    test(title, fail);
  } else {
    // Jest names skipped tests only when it is verbose.
    process.stderr.write(`Skipped: ${reason}.\n`);
    test.skip(title, fail);
  }
}
