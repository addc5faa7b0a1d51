import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

/** Any other argument throws, or a misspelt `--check` would overwrite the file and pass. */
function isCheckRequested(): boolean {
  return parseArgs({ options: { check: { type: 'boolean', default: false } } }).values.check;
}

/** Writes a committed build product or, with `--check`, fails if the committed one differs. */
export function writeOrCheck(
  path: string,
  contents: string | Uint8Array,
  isCheck = isCheckRequested(),
): void {
  if (!isCheck) {
    writeFileSync(path, contents);
  } else if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(contents))) {
    console.error(`${path} is out of date. Run the same command without --check, and commit it.`);
    process.exitCode = 1;
  }
}
