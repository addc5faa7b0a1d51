/** All that the command prints passes through here, so that users' text stays text, and keys stay secret. */

import { fstatSync, writeFileSync } from 'node:fs';
import { cannot, type Failure } from '../failure.ts';
import { withoutSecrets } from '../secrets.ts';

export const STANDARD_OUTPUT = 1;

/** What a terminal acts on, or what reorders the line around it. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export function printable(text: string): string {
  return escaped(withoutSecrets(text));
}

/** The escapes are also JSON's. */
function escaped(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function print(...lines: string[]): Promise<void> {
  return printLines(lines.map(printable));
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

export function printError(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export async function writeToStandardOutput(data: string | Uint8Array): Promise<void> {
  try {
    if (fstatSync(STANDARD_OUTPUT).isFile()) {
      // On a full disk the stream would write a part, and report success.
      writeFileSync(STANDARD_OUTPUT, data);
    } else {
      await new Promise<void>((resolve, reject) => {
        process.stdout.write(data, (error) => (error ? reject(error) : resolve()));
      });
    }
  } catch (error) {
    throw cannot('write to standard output', error);
  }
}
