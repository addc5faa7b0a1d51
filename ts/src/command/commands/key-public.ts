import { Argument } from 'commander';
import { getPublicKey } from '../../index.ts';
import { exportPublicKey } from '../../keys/index.ts';
import { passphraseFileOption, requiredOutOption } from '../arguments/options.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { KEY } from '../files/output-kinds.ts';
import type { Subcommand } from '../subcommand.ts';

interface Options {
  passphraseFile?: string;
  out: string;
}

export const keyPublicCommand: Subcommand = {
  name: 'public',
  summary: 'write the public key of a secret key',
  argument: new Argument('<key>', 'the secret key, or - for standard input'),
  options: [passphraseFileOption(), requiredOutOption('the public key')],
  examples: ['key public alice.key --out alice.pub'],
  run: writePublicKey,
};

async function writePublicKey(path: string, options: Options, inputs: string[]): Promise<void> {
  const output = prepareOutput(options.out, KEY, [path, ...inputs]);
  const publicKey = await withSecretKey(path, options.passphraseFile, async (secretKey) =>
    getPublicKey(secretKey),
  );
  await output.write(exportPublicKey(publicKey, 'pem'), 'the public key');
}
