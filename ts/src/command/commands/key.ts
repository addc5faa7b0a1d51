import type { Subcommand } from '../subcommand.ts';
import { keyPassphraseCommand } from './key-passphrase.ts';
import { keyPublicCommand } from './key-public.ts';
import { keySetCommand } from './key-set.ts';

export const keyCommand: Subcommand = {
  name: 'key',
  summary: "change a key's passphrase, get its public key, or make a key set",
  subcommands: [keyPublicCommand, keyPassphraseCommand, keySetCommand],
  examples: [
    'key passphrase alice.key',
    'key public alice.key --out alice.pub',
    'key set old.pub new.pub --out keys.json',
  ],
};
