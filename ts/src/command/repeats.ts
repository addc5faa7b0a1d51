/** An option that is given twice. Left to itself, the parser would keep only the last value. */

import { isDeepStrictEqual } from 'node:util';
import { type Command, Option } from 'commander';
import { usage } from './failure.ts';

class RepeatableOption extends Option {}

/** An option that may be given several times. The same value counts once. */
export function repeatable(
  flags: string,
  description: string,
  parse = (text: string): string => text,
): Option {
  return new RepeatableOption(flags, `${description} (may be repeated)`).argParser(
    (text: string, earlier: string[] = []) => [...new Set([...earlier, parse(text)])],
  );
}

/** Makes every other option, of this command and of those below it, refuse a second value. */
export function refuseSecondValues(command: Command): void {
  for (const option of command.options) {
    if (!(option instanceof RepeatableOption)) {
      refuseSecondValue(command, option);
    }
  }
  command.commands.forEach(refuseSecondValues);
}

function refuseSecondValue(command: Command, option: Option): void {
  let first: unknown;
  // The parser's own listener comes first, and has stored the value.
  command.on(`option:${option.name()}`, () => {
    const value: unknown = command.getOptionValue(option.attributeName());
    first ??= value;
    if (value !== first && !isDeepStrictEqual(value, first)) {
      throw usage(`${option.long} is given twice, with different values. It takes only one.`);
    }
  });
}
