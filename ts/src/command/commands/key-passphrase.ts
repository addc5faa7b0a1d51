import { Argument, Option } from 'commander';
import { decodeText } from '../../formats/bytes.ts';
import { pemBlocks, textOf } from '../../formats/files/pem.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { getPublicKey } from '../../index.ts';
import { exportSecretKey, identify } from '../../keys/index.ts';
import { passphraseFileOption } from '../arguments/options.ts';
import { about } from '../failure.ts';
import { openSecretKey, warnIfUnprotected } from '../files/keys.ts';
import { getNewPassphrase } from '../files/passphrases.ts';
import { openToRewrite, type Rewrite } from '../files/rewrite.ts';
import { OWNER_ONLY } from '../io/new-files.ts';
import type { Subcommand } from '../subcommand.ts';
import { print } from '../terminal/print.ts';

const VAULT_RECORD = 'PICNIC VAULT RECORD';
const NEW_FLAG = '--new-passphrase-file';
/** A whole number of base64's groups, and too many to match by chance. */
const SAMPLE_BYTES = 12;

interface Options {
  passphraseFile?: string;
  newPassphraseFile?: string;
  remove?: boolean;
}

export const keyPassphraseCommand: Subcommand = {
  name: 'passphrase',
  summary: "set, change or remove a secret key's passphrase",
  description:
    "Set, change or remove a secret key's passphrase, in place. " +
    'A passphrase that is not given in a file is asked for on the terminal.',
  argument: new Argument('<key>', 'the secret key'),
  options: [
    passphraseFileOption('read the present passphrase from the first line of this file'),
    passphraseFileOption('read the new passphrase from the first line of this file', NEW_FLAG),
    new Option('--remove', 'remove the passphrase, and store the key unencrypted').conflicts(
      'newPassphraseFile',
    ),
  ],
  examples: [
    'key passphrase alice.key',
    'key passphrase alice.key --passphrase-file old.txt --new-passphrase-file new.txt',
  ],
  run: changePassphrase,
};

async function changePassphrase(path: string, options: Options): Promise<void> {
  const file = await openToRewrite(path, ['secret key', 'encrypted secret key']);
  try {
    await about(path, () => refuseVaultBackup(file.bytes));
    const secretKey = await openSecretKey(file.bytes, path, options.passphraseFile);
    const rewrite = options.remove ? decrypt : encrypt;
    await print(await rewrite(file, path, secretKey, options).finally(() => secretKey.fill(0)));
  } finally {
    file.bytes.fill(0);
  }
}

/** Its record holds the key a second time, and would still open with the old passphrase. */
function refuseVaultBackup(file: Uint8Array): void {
  if (pemBlocks(decodeText(file), 'It').some(({ label }) => label === VAULT_RECORD)) {
    throw invalidFormat(
      "It is a vault's backup. Change the passphrase in the vault, and make a new backup.",
    );
  }
}

/** "Encrypted" must mean that the file, under any of its names, no longer gives the key away. */
function refuseOtherCopies({ bytes, stats }: Rewrite, publicKey: Uint8Array): void {
  if (stats.nlink > 1 && identify(bytes).includes('secret key')) {
    throw invalidFormat(
      'It has other names (hard links), which would keep the key unencrypted. Remove them first.',
    );
  }
  const text = decodeText(bytes);
  const blocks = pemBlocks(text, 'It');
  const otherText = blocks.reduce((rest, block) => rest.replace(textOf(block), '\n'), text);
  if (blocks.length > 0 && quotesKey(otherText, publicKey)) {
    throw invalidFormat(
      'The text beside its PEM blocks quotes the key, as that of "openssl genpkey -text" does, ' +
        'and would stay readable. Remove that text first.',
    );
  }
}

/** A secret key contains its public key, so the search can be for that, and handles no secret. */
function quotesKey(text: string, publicKey: Uint8Array): boolean {
  const digitsOf = (each: string) => each.replace(/\\[rn]|[^a-z\d]/gi, '').toLowerCase();
  // In base64, the spelling depends on where a group of three bytes starts.
  const samples = [1, 2, 3].map((start) =>
    Buffer.from(publicKey.slice(start, start + SAMPLE_BYTES)),
  );
  return samples
    .flatMap((sample) => [sample.toString('base64'), sample.toString('hex'), sample.join()])
    .some((spelling) => digitsOf(text).includes(digitsOf(spelling)));
}

async function encrypt(
  file: Rewrite,
  path: string,
  secretKey: Uint8Array,
  { newPassphraseFile }: Options,
): Promise<string> {
  await about(path, () => refuseOtherCopies(file, getPublicKey(secretKey)));
  const need = { reason: `${path} needs a new passphrase`, flag: NEW_FLAG };
  const passphrase = await getNewPassphrase(path, newPassphraseFile, need, 'use --remove');
  await file.replace(
    await exportSecretKey(secretKey, 'der', { passphrase }),
    'encrypted secret key',
  );
  return `Encrypted ${path} with the new passphrase`;
}

async function decrypt(file: Rewrite, path: string, secretKey: Uint8Array): Promise<string> {
  if (!identify(file.bytes).includes('encrypted secret key')) {
    warnIfUnprotected(path, Number(file.stats.mode));
    return `${path} has no passphrase`;
  }
  const der = await exportSecretKey(secretKey, 'der');
  await file.replace(der, 'secret key').finally(() => der.fill(0));
  warnIfUnprotected(path, OWNER_ONLY);
  return `Removed the passphrase of ${path}`;
}
