#!/usr/bin/env node

async function start(args: string[]): Promise<void> {
  // Verifying is what runs most often, so it is spared the code of the other subcommands.
  const entry = args[0] === 'verify' ? import('./entries/verify.ts') : import('./entries/all.ts');
  process.exitCode = await (await entry).main(args);
}

// The command is shipped as CommonJS, which has no top-level await.
void start(process.argv.slice(2));
