/** An option takes exactly one value. The parser alone would accept none, or drop all but the last. */

import { isDeepStrictEqual } from 'node:util';
import { type Command, Option } from 'commander';
import { withArticle } from '../../formats/files/item-kinds.ts';
import { identify, type Kind } from '../../keys/index.ts';
import { usage } from '../failure.ts';
import { isPipeOrDevice, readSmallFile } from '../io/input.ts';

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

/** Makes an option of the command refuse a second value, unless it is repeatable. */
export function refuseSecondValue(command: Command, option: Option): void {
  if (option instanceof RepeatableOption) {
    return;
  }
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

/** In `--out $NAME --encrypt` with an empty variable, the next option would become the value. */
export function refuseMissingValues(command: Command): void {
  const optionNamed = (flag?: string) => command.options.find(({ long }) => long === flag);
  const args = argumentsAsTyped(command);
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const option = optionNamed(args[at]);
    const next = option?.required ? optionNamed(args[++at]?.split('=')[0]) : undefined;
    if (option && next) {
      throw usage(
        `${option.long} has no value, as ${next.long} follows it. ` +
          `If that is meant as the value, join them with =.`,
      );
    }
  }
}

/** Only the parent still has them in their order. */
function argumentsAsTyped(command: Command): string[] {
  return (command.parent as Command).args;
}

/**
 * `--crl *.crl` gives the option one file, and the rest would be taken for documents. So a file that
 * follows an option's value is refused, if it is of the kind that the option takes.
 */
export async function refuseStrayValues(
  command: Command,
  files: string[],
  kinds: Record<string, Kind>,
): Promise<void> {
  const args = files.length > 1 ? argumentsAsTyped(command) : [];
  for (const [at, argument] of args.entries()) {
    const [flag = '', joinedValue] = argument.split('=');
    const kind = flag.startsWith('--') && kinds[flag];
    const next = args[at + (joinedValue === undefined ? 2 : 1)] as string;
    if (kind && files.includes(next) && (await kindsIn(next)).includes(kind)) {
      throw usage(
        `${next} follows the value of ${flag}, and is ${withArticle(kind)}. If it is meant for ${flag}, ` +
          'repeat that option for each file. If it is a document, name it before the options.',
      );
    }
  }
}

/** A file that cannot be read is reported in its turn. */
async function kindsIn(path: string): Promise<Kind[]> {
  const bytes = isPipeOrDevice(path)
    ? undefined
    : await readSmallFile(path, 'a certificate').catch(() => undefined);
  try {
    return bytes ? identify(bytes) : [];
  } finally {
    // It may be a key.
    bytes?.fill(0);
  }
}
