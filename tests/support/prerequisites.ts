/** Suites that need something which a fresh clone does not have. */

import { describe, test } from '@jest/globals';
import which from 'which';

export interface Prerequisite {
  /** What is needed, as it should read in "needs ...". */
  readonly name: string;
  readonly isPresent: boolean;
  /** Whether even CI may go without it. */
  readonly isOptional?: boolean;
}

/** Without the prerequisite the suite is skipped, or fails in CI, where nobody reads skips. */
export function describeWith(prerequisite: Prerequisite, title: string, body: () => void): void {
  if (prerequisite.isPresent) {
    describe(title, body);
    return;
  }
  const declare = process.env.CI && !prerequisite.isOptional ? test : test.skip;
  // reporter.js finds the skips by these words.
  declare(`${title}, which needs ${prerequisite.name}`, () => {
    throw new Error(`Not found: ${prerequisite.name}`);
  });
}

export const findTool = (name: string) => which.sync(name, { nothrow: true }) ?? undefined;

export function describeWithTool(name: string, title: string, body: () => void): void {
  describeWith({ name: `${name} on PATH`, isPresent: findTool(name) !== undefined }, title, body);
}
