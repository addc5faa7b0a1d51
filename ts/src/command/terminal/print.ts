/** All that the command prints passes through here, so that users' text stays text, and keys stay secret. */

import { writeSync } from 'node:fs';
import { cannot, type Failure, hasSystemCode, NOT_VALID } from '../failure.ts';
import type { Fields } from '../fields.ts';
import { explainedWithoutSecrets, withoutSecrets } from './redact.ts';

export const STANDARD_OUTPUT = 1;

/** Most lines are this, and need none of Unicode's tables, which are slow to load. */
const PRINTABLE_ASCII = /^[ -~]*$/;

const ERASE_LINE = '\r\x1b[K';
let hasStatusLine = false;

export function printable(text: string): string {
  return escaped(withoutSecrets(text));
}

/** The escapes are also JSON's. */
function escaped(text: string): string {
  if (PRINTABLE_ASCII.test(text)) {
    return text;
  }
  // What a terminal acts on, or what reorders the line around it.
  const unprintable = /\p{Cc}|\p{Bidi_Control}|\p{Zl}|\p{Zp}/gu;
  return text.replace(
    unprintable,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Many lines are passed as an array, since a call takes only so many arguments. */
export function print(...lines: (string | string[])[]): Promise<void> {
  return printLines(lines.flat().map(printable));
}

/** Programs get the values as they are, so a message among them must hold no secret. */
export function printJson(value: unknown): Promise<void> {
  return printLines(JSON.stringify(value, undefined, 2).split('\n').map(escaped));
}

/** A reader that has left, as `head` does, is no failure and does not change the exit status. */
async function printLines(lines: string[]): Promise<void> {
  try {
    await writeToStandardOutput(lines.map((line) => `${line}\n`).join(''));
  } catch (error) {
    if ((error as Failure).code !== 'EPIPE') {
      throw error;
    }
  }
}

export function warn(message: string): void {
  printError(`Warning: ${message}`);
}

export function printFailure({ code, message, status, details }: Failure): void {
  const verdict = status === NOT_VALID ? 'Not valid' : 'Error';
  const sentences = [explainedWithoutSecrets(message), ...(details?.remarks ?? [])];
  printError(`${verdict}: ${sentences.join(' ')} [${code}]`);
}

/** What `--json` says of a failure. */
export function failureFields({ code, message, details }: Failure): Fields {
  return { valid: false, code, message: explainedWithoutSecrets(message), ...details?.fields };
}

export function printError(line: string): void {
  eraseStatusLine();
  standardStream('stderr').write(`${printable(line)}\n`);
}

/** A line on the terminal that gives way to whatever is printed next. */
export function showStatusLine(line: string): void {
  // A line that wrapped could not be erased.
  const width = (process.stderr.columns || 80) - 1;
  standardStream('stderr').write(ERASE_LINE + line.slice(0, width));
  hasStatusLine = true;
}

export function eraseStatusLine(): void {
  if (hasStatusLine) {
    standardStream('stderr').write(ERASE_LINE);
    hasStatusLine = false;
  }
}

export async function writeToStandardOutput(data: string | Uint8Array): Promise<void> {
  eraseStatusLine();
  try {
    const rest = writeDirectly(typeof data === 'string' ? Buffer.from(data) : data);
    if (rest.length > 0) {
      await new Promise<void>((resolve, reject) => {
        standardStream('stdout').write(rest, (error) => (error ? reject(error) : resolve()));
      });
    }
  } catch (error) {
    throw cannot('write to standard output', error);
  }
}

/**
 * Gives what is left for the stream. That is the last resort, because it is slow to load, and on a
 * full disk would write a part and report success.
 */
function writeDirectly(bytes: Uint8Array): Uint8Array {
  // Windows' console does not take UTF-8.
  if (process.platform === 'win32' && standardStream('stdout').isTTY) {
    return bytes;
  }
  let rest = bytes;
  try {
    while (rest.length > 0) {
      rest = rest.subarray(writeSync(STANDARD_OUTPUT, rest));
    }
  } catch (error) {
    // Only the stream can wait for a pipe that is full and does not block.
    if (!hasSystemCode(error, 'EAGAIN')) {
      throw error;
    }
  }
  return rest;
}

/** Node builds each standard stream at its first use, which is a fair share of a short run. */
export function standardStream(name: 'stdout' | 'stderr'): NodeJS.WriteStream {
  const stream = process[name];
  if (!stream.listeners('error').includes(ignore)) {
    stream.on('error', ignore);
  }
  return stream;
}

/** A failed write is reported to its caller. With no listener it would also crash the process. */
function ignore(): void {}
