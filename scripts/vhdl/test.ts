/** `npm run coprocessor -- test`: all of its tests, where `npm run test:tools` runs a part. */

import { spawnSync } from 'node:child_process';

// With CI set, a missing tool is a failure.
const env = { ...process.env, CI: 'true', PICNIC_TEST_ALL_HARDWARE: 'true' };
const args = ['jest', 'tests/coprocessor', ...process.argv.slice(2)];
process.exitCode = spawnSync('npx', args, { env, stdio: 'inherit' }).status ?? 1;
