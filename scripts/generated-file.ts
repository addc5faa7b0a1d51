import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** Writes a committed build product or, with `--check`, fails if the committed one differs. */
export function writeOrCheck(path: string, contents: string | Uint8Array): void {
  if (!process.argv.includes('--check')) {
    writeFileSync(path, contents);
  } else if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(contents))) {
    console.error(`${path} is out of date. Run the same command without --check, and commit it.`);
    process.exitCode = 1;
  }
}
