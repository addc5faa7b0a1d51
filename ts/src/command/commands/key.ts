import type { Command } from 'commander';
import { examples } from '../arguments/options.ts';
import { addKeyPassphrase } from './key-passphrase.ts';
import { addKeyPublic } from './key-public.ts';
import { addKeySet } from './key-set.ts';

export function addKey(program: Command): void {
  const key = program
    .command('key')
    .description("change a key's passphrase, get its public key, or make a key set")
    .addHelpText(
      'after',
      examples(
        'key passphrase alice.key',
        'key public alice.key --out alice.pub',
        'key set old.pub new.pub --out keys.json',
      ),
    );
  addKeyPublic(key);
  addKeyPassphrase(key);
  addKeySet(key);
}
