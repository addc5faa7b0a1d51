import { Argument } from 'commander';
import { exportKeySet } from '../../keys/index.ts';
import { requiredOutOption } from '../arguments/options.ts';
import { readPublicKeys } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { KEY } from '../files/output-kinds.ts';
import { readEach } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';

export const keySetCommand: Subcommand = {
  name: 'set',
  summary: 'gather public keys in a key set',
  description:
    'Gather public keys in a key set (a JWK Set), for verify --keys. From other key sets it copies ' +
    'only the Picnic keys. To change a key set, write a new one and move it over the old.',
  argument: new Argument('<key...>', 'public keys, or other key sets'),
  options: [requiredOutOption('the key set')],
  examples: [
    'key set old.pub new.pub --out keys.json',
    'key set keys.json newer.pub --out more-keys.json',
  ],
  run: writeKeySet,
};

async function writeKeySet(paths: string[], { out }: { out: string }): Promise<void> {
  const output = prepareOutput(out, KEY, paths);
  const set = exportKeySet((await readEach(paths, readPublicKeys)).flat());
  const { length } = set.keys;
  const what = `a key set with ${length} ${length === 1 ? 'key' : 'keys'}`;
  await output.write(`${JSON.stringify(set, undefined, 2)}\n`, what);
}
