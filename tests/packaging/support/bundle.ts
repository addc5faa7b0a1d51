import { readFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { encodeDense } from '../../../scripts/build/encode-dense.ts';
import { inConsumer } from './project.ts';

/** Bundles a program of the consumer into one file, for a browser unless told otherwise. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, warnings } = await build({
    absWorkingDir: inConsumer(),
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    minify: true,
    ...options,
    write: false,
  });
  expect(warnings).toEqual([]);
  return outputFiles[0].text;
}

/** Which of the package's WebAssembly modules a bundle carries. */
export function inlinedModules(code: string): string[] {
  return ['simd', 'scalar', 'verify-simd', 'verify-scalar'].filter((build) => {
    const file = inConsumer(`node_modules/picnic-pq/wasm/picnic-${build}.wasm`);
    const bytes = readFileSync(file);
    const asInALiteral = JSON.stringify(encodeDense(bytes)).slice(1, -1);
    return code.includes(bytes.toString('hex')) || code.includes(asInALiteral);
  });
}
