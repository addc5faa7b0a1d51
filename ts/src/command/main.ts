#!/usr/bin/env node
import { run } from './run.ts';

// A failed write is reported to its caller. With no listener it would also crash the process.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

process.exitCode = await run(process.argv.slice(2));
