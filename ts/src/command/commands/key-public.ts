import type { Command } from 'commander';
import { getPublicKey } from '../../index.ts';
import { exportPublicKey } from '../../keys/index.ts';
import { examples, passphraseFileOption, requiredOutOption } from '../arguments/options.ts';
import { withSecretKey } from '../files/keys.ts';
import { prepareOutput } from '../files/output.ts';
import { KEY } from '../files/output-kinds.ts';

interface Options {
  passphraseFile?: string;
  out: string;
}

export function addKeyPublic(key: Command): void {
  key
    .command('public')
    .description('write the public key of a secret key')
    .argument('<key>', 'the secret key, or - for standard input')
    .addOption(passphraseFileOption())
    .addOption(requiredOutOption('the public key'))
    .addHelpText('after', examples('key public alice.key --out alice.pub'))
    .action(writePublicKey);
}

async function writePublicKey(path: string, { passphraseFile, out }: Options): Promise<void> {
  const output = prepareOutput(out, KEY, [path, passphraseFile]);
  const publicKey = await withSecretKey(path, passphraseFile, async (secretKey) =>
    getPublicKey(secretKey),
  );
  await output.write(exportPublicKey(publicKey, 'pem'), 'the public key');
}
