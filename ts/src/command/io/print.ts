/** All that the command prints passes through here, so that users' text stays text. */

import { cannot } from '../failure.ts';

/** What a terminal acts on, or what reorders the line around it. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The escapes are also JSON's. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function print(...lines: string[]): Promise<void> {
  return writeToStandardOutput(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printJson(value: unknown): Promise<void> {
  return print(...JSON.stringify(value, undefined, 2).split('\n'));
}

export function printError(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** A reader that has left, as `head` does, is no failure and does not change the exit status. */
export async function writeToStandardOutput(data: string | Uint8Array): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    process.stdout.write(data, resolve);
  });
  if (error && error.code !== 'EPIPE') {
    throw cannot('write to standard output', error);
  }
}
