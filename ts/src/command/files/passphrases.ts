import { decodeText } from '../../formats/bytes.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { isLedger } from '../../formats/x509/ledger.ts';
import { identify } from '../../keys/index.ts';
import { about, nameOf, usage } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { type Need, withHiddenPrompt } from '../terminal/prompt.ts';

/** What is left of bytes that were not text in the encoding that we took them for. */
const UNDECODED = /[\0\uFFFD]/;

/** Such is UTF-16 without its mark, in Cyrillic or Greek. A key that has such a passphrase still opens. */
const UNDECODED_OR_CONTROL = /[^\t -\uFFFC]/;

/** The first line, without its ending. Spaces count. */
function readPassphraseFile(path: string, refused: RegExp): Promise<string> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a passphrase');
    const text = decodeText(bytes);
    const [line = ''] = text.split(/[\r\n]/, 1);
    bytes.fill(0);
    if (line === '') {
      throw invalidFormat('Its first line is empty, where the passphrase belongs.');
    }
    if (refused.test(line)) {
      throw invalidFormat('Save the passphrase as UTF-8, or as UTF-16 with a byte order mark.');
    }
    // By itself the line is taken, so that a key which was once encrypted with it still opens.
    if (text.trim() !== line.trim() && isOtherFile(text)) {
      throw invalidFormat(
        'It holds a key, a certificate or the like, whose first line is no secret. ' +
          'Name the file that has the passphrase.',
      );
    }
    return line;
  });
}

function isOtherFile(text: string): boolean {
  return text.includes('-----BEGIN ') || identify(text).length > 0 || isLedger(text);
}

/** That of an encrypted key: from the file that `flag` named, or else from the terminal. */
export function getPassphrase(
  keyPath: string,
  file: string | undefined,
  flag = '--passphrase-file',
): Promise<string> {
  const name = nameOf(keyPath);
  return file === undefined
    ? withHiddenPrompt({ reason: `${name} is encrypted`, flag }, (ask) =>
        ask(`Passphrase for ${name}: `),
      )
    : readPassphraseFile(file, UNDECODED);
}

/** The same for a new one, which is typed twice. `toHaveNone` is as in "leave out --encrypt". */
export function getNewPassphrase(
  keyPath: string,
  file: string | undefined,
  need: Need,
  toHaveNone: string,
): Promise<string> {
  if (file !== undefined) {
    return readPassphraseFile(file, UNDECODED_OR_CONTROL);
  }
  return withHiddenPrompt(need, async (ask) => {
    const passphrase = await ask(`New passphrase for ${keyPath}: `);
    if (passphrase === '') {
      throw usage(`The passphrase is empty. For a key without one, ${toHaveNone}.`);
    }
    if (passphrase !== (await ask('The same again: '))) {
      throw usage('The two passphrases differ, so no key was written.');
    }
    return passphrase;
  });
}
