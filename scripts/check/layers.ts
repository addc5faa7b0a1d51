/** `npm run check -- layers`: fails on an import against the order on the architecture page. */

import { findViolations, PAGE } from './layers/violations.ts';

const violations = findViolations(process.cwd());
if (violations.length > 0) {
  console.error(`${violations.join('\n')}\n\nThe order is under "Layers" in ${PAGE}.`);
  process.exitCode = 1;
} else {
  console.log(`Every import keeps the order in ${PAGE}.`);
}
