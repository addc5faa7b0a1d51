import { type BuildOptions, build } from 'esbuild';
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
