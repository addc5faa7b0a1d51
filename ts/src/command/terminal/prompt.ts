/** A hidden prompt. It opens the terminal itself, because standard input may be the document. */

import { closeSync, openSync, writeSync } from 'node:fs';
import type { Key } from 'node:readline';
import { createInterface, type Interface } from 'node:readline/promises';
import { ReadStream } from 'node:tty';
import { Failure } from '../failure.ts';
import { onInterrupt } from './interrupt.ts';
import { printable } from './print.ts';

const [KEYBOARD, SCREEN] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

type Ask = (question: string) => Promise<string>;

/** What to say if there is no terminal. */
export interface Need {
  /** As in "alice.key is encrypted". */
  readonly reason: string;
  /** The option that takes the prompt's place. */
  readonly flag: string;
}

/** Runs `converse` with typing hidden. */
export async function withHiddenPrompt<Result>(
  need: Need,
  converse: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const { keyboard, screen } = openTerminal(need);
  const release = onInterrupt(() => {
    keyboard.setRawMode(false);
    writeSync(screen, '\n');
  });
  try {
    // One iterator serves every question, so that lines which were pasted together are all kept.
    const lines = hiddenEditor(keyboard)[Symbol.asyncIterator]();
    return await converse(async (question) => {
      writeSync(screen, printable(question));
      return readLine(lines).finally(() => writeSync(screen, '\n'));
    });
  } finally {
    keyboard.setRawMode(false).destroy();
    closeSync(screen);
    release();
  }
}

function openTerminal({ reason, flag }: Need): { keyboard: ReadStream; screen: number } {
  try {
    return { keyboard: new ReadStream(openSync(KEYBOARD, 'r+')), screen: openSync(SCREEN, 'r+') };
  } catch {
    throw new Failure(
      'ERR_PASSPHRASE_REQUIRED',
      `${reason}, and there is no terminal to ask on. Use ${flag}.`,
    );
  }
}

/** It puts the terminal in raw mode, and has no output to echo to. It ends with `keyboard`. */
function hiddenEditor(keyboard: ReadStream): Interface {
  // Unlike that of `node:readline` itself, this interface also edits when TERM is dumb.
  const editor = createInterface({ input: keyboard, terminal: true, historySize: 0 });
  editor.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
  // Without a listener, Ctrl-Z would suspend us, and leave the editor paused on our return.
  editor.on('SIGTSTP', () => {});
  // The editor gives up only on an empty line, and nobody can see whether this one is.
  keyboard.on('keypress', (_text: string, { ctrl, name }: Key) => {
    if (ctrl && name === 'd') {
      editor.close();
    }
  });
  return editor;
}

async function readLine(lines: AsyncIterator<string>): Promise<string> {
  const { done, value } = await lines.next();
  if (done) {
    throw new Failure('ERR_PASSPHRASE_REQUIRED', 'No passphrase was entered.');
  }
  return value;
}
