/** `npm run bench`, `check`, `generate` and `coprocessor`: runs the chosen programs in turn. */

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { MENUS, programOf } from './menus.ts';

const TSX = fileURLToPath(import.meta.resolve('tsx/cli'));

const [script, ...args] = process.argv.slice(2);
const menu = MENUS[script];

function exitOnFailure({ status }: { status: number | null }): void {
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}

function run(name: string, options: string[]): void {
  const { needs, nodeOptions = [] } = menu.choices[name];
  if (needs) {
    // npm is a batch file on Windows, which only a shell can start.
    exitOnFailure(spawnSync(`npm run --silent ${needs}`, { shell: true, stdio: 'inherit' }));
  }
  const command = [TSX, ...nodeOptions, programOf(menu, name), ...options];
  exitOnFailure(spawnSync(process.execPath, command, { stdio: 'inherit' }));
}

const program = new Command(`npm run ${script} --`)
  .description(menu.about)
  .helpCommand(false)
  .showHelpAfterError()
  .configureHelp({ subcommandTerm: (choice) => choice.name() });

for (const [name, { about, options = '[options]' }] of Object.entries(menu.choices)) {
  program
    .command(name)
    .description(about)
    .usage(options)
    .helpOption(!menu.choicesHaveHelp)
    .allowUnknownOption()
    .allowExcessArguments()
    .action((_, command) => run(name, command.args));
}

if (menu.defaults && args.every((arg) => arg === '--check')) {
  for (const name of menu.defaults) {
    run(name, args);
  }
} else {
  program.enablePositionalOptions().parse(args, { from: 'user' });
}
