import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * Writes each module in wasm/ as a TypeScript file that holds it in base64. Carrying the bytes in
 * the code is what lets the package work without `init()`, a fetch or any bundler setting.
 */
export function inlineModules(root: string): void {
  const sourceDirectory = join(root, 'wasm');
  const outputDirectory = join(root, 'ts/src/generated');
  mkdirSync(outputDirectory, { recursive: true });

  for (const file of readdirSync(sourceDirectory).filter((name) => name.endsWith('.wasm'))) {
    const base64 = readFileSync(join(sourceDirectory, file), 'base64');
    // The annotation keeps the literal out of the declaration file.
    const code = `// Generated from wasm/${file}.\nexport const base64: string = '${base64}';\n`;
    writeFileSync(join(outputDirectory, `${basename(file, '.wasm')}.ts`), code);
  }
}
