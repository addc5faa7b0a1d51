/** A hidden prompt. It opens the terminal itself, because standard input may be the document. */

import { closeSync, openSync, writeSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { Failure } from '../failure.ts';
import { onInterrupt } from './interrupt.ts';
import { printable } from './print.ts';

const [KEYBOARD, SCREEN] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

const CONTROL_C = '\x03';
const CONTROL_D = '\x04';
const CONTROL_U = '\x15';
const BACKSPACES = ['\b', '\x7f'];

type Ask = (question: string) => Promise<string>;

/** Runs `converse` with typing hidden. `need` says what for, in case there is no terminal. */
export async function withHiddenPrompt<Result>(
  need: string,
  converse: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const { keyboard, screen } = openTerminal(need);
  const keys = keysOf(keyboard);
  const release = onInterrupt(() => {
    keyboard.setRawMode(false);
    writeSync(screen, '\n');
  });
  try {
    keyboard.setRawMode(true);
    return await converse(async (question) => {
      writeSync(screen, printable(question));
      return readLine(keys).finally(() => writeSync(screen, '\n'));
    });
  } finally {
    keyboard.setRawMode(false).destroy();
    closeSync(screen);
    release();
  }
}

function openTerminal(need: string): { keyboard: ReadStream; screen: number } {
  try {
    return { keyboard: new ReadStream(openSync(KEYBOARD, 'r+')), screen: openSync(SCREEN, 'r+') };
  } catch {
    throw new Failure(
      'ERR_PASSPHRASE_REQUIRED',
      `${need}, and there is no terminal to ask on. Use --passphrase-file.`,
    );
  }
}

async function* keysOf(keyboard: ReadStream): AsyncGenerator<string, undefined> {
  for await (const text of keyboard.setEncoding('utf8')) {
    yield* (text as string).replace(/\r\n?/g, '\n');
  }
}

/** With echo, raw mode also turns off the terminal's own line editing and Ctrl-C. */
async function readLine(keys: AsyncIterator<string, undefined>): Promise<string> {
  const typed: string[] = [];
  for (;;) {
    const { value: key } = await keys.next();
    if (key === undefined || key === CONTROL_D) {
      throw new Failure('ERR_PASSPHRASE_REQUIRED', 'No passphrase was entered.');
    }
    if (key === '\n') {
      return typed.join('');
    }
    if (key === CONTROL_C) {
      process.emit('SIGINT', 'SIGINT');
    } else if (key === CONTROL_U) {
      typed.length = 0;
    } else if (BACKSPACES.includes(key)) {
      typed.pop();
    } else {
      typed.push(key);
    }
  }
}
