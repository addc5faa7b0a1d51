import { sep } from 'node:path';
import { Option } from 'commander';
import { keygen, type ParameterSetName, parameterSets } from '../../index.ts';
import { exportPublicKey, exportSecretKey } from '../../keys/index.ts';
import { outOption, passphraseFileOption } from '../arguments/options.ts';
import { Failure, usage } from '../failure.ts';
import { keyFields, toLines } from '../fields.ts';
import { warnIfUnprotected } from '../files/keys.ts';
import { checkFolderOf, isNameTaken } from '../files/output.ts';
import { getNewPassphrase } from '../files/passphrases.ts';
import { createFiles, OWNER_ONLY } from '../io/new-files.ts';
import type { Subcommand } from '../subcommand.ts';
import { print } from '../terminal/print.ts';

interface Options {
  set: ParameterSetName;
  out: string;
  encrypt?: boolean;
  passphraseFile?: string;
}

export const keygenCommand: Subcommand = {
  name: 'keygen',
  summary: 'make a key pair',
  options: [
    outOption(
      'write the secret key to <name>.key, and the public key to <name>.pub',
      'name',
    ).makeOptionMandatory(),
    new Option(
      '--set <name>',
      `the parameter set: ${Object.keys(parameterSets).join(', ')}`,
    ).default('picnic-L1-FS'),
    new Option(
      '--encrypt',
      'encrypt the secret key with a passphrase, which is asked for on the terminal (default: not encrypted)',
    ),
    passphraseFileOption(
      'like --encrypt, but read the passphrase from the first line of this file',
    ),
  ],
  examples: ['keygen --out alice --encrypt', 'keygen --out server --set picnic3-L1'],
  run: makeKeyPair,
};

async function makeKeyPair({ set, out, encrypt, passphraseFile }: Options): Promise<void> {
  if (out === '' || out === '-' || out.endsWith('/') || out.endsWith(sep)) {
    throw usage('keygen writes two files, so --out needs a name for them, such as alice.');
  }
  const secretPath = `${out}.key`;
  const publicPath = `${out}.pub`;
  checkUnused(secretPath);
  checkUnused(publicPath);

  const { secretKey, publicKey } = keygen(set);
  try {
    const need = { reason: '--encrypt needs a passphrase', flag: '--passphrase-file' };
    const passphrase =
      encrypt || passphraseFile !== undefined
        ? await getNewPassphrase(secretPath, passphraseFile, need, 'leave out --encrypt')
        : undefined;
    const secretPem = await exportSecretKey(secretKey, 'pem', { passphrase });
    await createFiles([
      { path: secretPath, data: secretPem, mode: OWNER_ONLY },
      { path: publicPath, data: exportPublicKey(publicKey, 'pem') },
    ]);
    await print(
      `Wrote the secret key to ${secretPath}, and the public key to ${publicPath}`,
      toLines({ ...keyFields(publicKey), encrypted: passphrase !== undefined }),
    );
    if (passphrase === undefined) {
      warnIfUnprotected(secretPath, OWNER_ONLY);
    }
  } finally {
    secretKey.fill(0);
  }
}

function checkUnused(path: string): void {
  checkFolderOf(path);
  if (isNameTaken(path)) {
    throw new Failure(
      'EEXIST',
      `${path} exists, and a key is never overwritten. Use another --out.`,
    );
  }
}
